use tensorcat::concat;

fn main() {
    let header = [1, 2];
    concat!(header, heeder, out = &mut [0; 4]);
}
