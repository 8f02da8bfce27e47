use tensorcat::{Tensor3, concat};

pub fn join(a: &Tensor3<f64, 3, 4, 5>, b: &Tensor3<f64, 3, 4, 5>) -> Tensor3<f64, 3, 8, 5> {
    concat!(axis = 1, a: [3, 4, 5], b: [3, 4, 5])
}
