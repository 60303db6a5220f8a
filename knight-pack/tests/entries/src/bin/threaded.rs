//! Asks for a large stack in the usual way, which a packed entry cannot and need not.

fn main() {
    let thread = std::thread::Builder::new().stack_size(1 << 28);
    let side = thread.spawn(sko_lib_shim::daj_n).unwrap().join().unwrap();
    sko_lib_shim::odpowiedz(side, side)
}
