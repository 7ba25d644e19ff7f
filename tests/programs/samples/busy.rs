// Busy threads, each of which ends in a panic.
#[inline(never)]
fn fibonacci(n: u64) -> u64 {
    if n < 2 { n } else { fibonacci(n - 1) + fibonacci(n - 2) }
}

fn main() {
    let threads: Vec<_> = (35..38).map(|n| std::thread::spawn(move || panic!("{}", fibonacci(n)))).collect();
    for thread in threads {
        println!("{:?}", thread.join().unwrap_err().downcast_ref::<String>());
    }
}
