//! A remote build cache for Gradle, on the loopback interface.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

/// Returns its address. It serves until the tests end.
pub fn start() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut entries = HashMap::new();
        for stream in listener.incoming() {
            answer(&stream.unwrap(), &mut entries).unwrap();
        }
    });
    address
}

fn answer(mut stream: &TcpStream, entries: &mut HashMap<String, Vec<u8>>) -> io::Result<()> {
    let mut request = BufReader::new(stream);
    let lines = request.by_ref().lines().map_while(Result::ok);
    let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
    let key = head[0].split(' ').nth(1).unwrap().to_owned();
    let (status, body) = if head[0].starts_with("PUT") {
        let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")).unwrap();
        let mut entry = vec![0; length.parse().unwrap()];
        request.read_exact(&mut entry)?;
        entries.insert(key, entry);
        ("200 OK", &[][..])
    } else {
        entries.get(&key).map_or(("404 Not Found", &[][..]), |entry| ("200 OK", entry))
    };
    let length = body.len();
    write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n")?;
    stream.write_all(body)
}
