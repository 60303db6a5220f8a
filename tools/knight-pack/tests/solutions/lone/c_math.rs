//! The bits of the functions that come from the C library, for each number on stdin.

fn main() {
    for line in std::io::stdin().lines() {
        let x = f64::from(line.unwrap().parse::<u32>().unwrap());
        let y = 1.0 / x;
        let logarithms = [x.log(3.0), x.log2(), x.log10(), y.ln_1p(), y.exp(), y.exp_m1()];
        let powers = [x.powf(y), 10_f64.powf(y), 2_f64.powf(y), x.cbrt(), x.hypot(7.0), y.powi(7)];
        let angles = [x.sin(), x.cos(), x.tan(), y.asin(), y.acos(), x.atan(), x.atan2(7.0)];
        let others = [y.sinh(), y.cosh(), y.tanh(), x.asinh(), x.acosh(), y.atanh(), x % y];
        let z = y as f32;
        let singles = [z.sin(), z.tan(), z.ln(), z.exp(), z.powf(z), z.cbrt()].map(f64::from);
        for value in [&logarithms[..], &powers, &angles, &others, &singles].concat() {
            print!("{:x} ", value.to_bits());
        }
        println!();
    }
}
