"""usage: udp.py serve NAME | udp.py ask NAME SOURCE_PORT ADDRESS...

One process on each side, since a server that forks for each datagram loses some of a burst.
"""
import select
import socket
import sys

PORTS: tuple[int, ...] = (80, 81)


def bound(port: int) -> socket.socket:
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    udp.bind(("", port))
    return udp


def serve(name: str) -> None:
    sockets = [bound(port) for port in PORTS]
    while True:
        for udp in select.select(sockets, [], [])[0]:
            udp.sendto(name.encode(), udp.recvfrom(64)[1])


def ask(name: str, source_port: int, addresses: list[str]) -> None:
    udp = bound(source_port)
    for address in addresses:
        for port in PORTS:
            udp.sendto(b"?", (address, port))
    while select.select([udp], [], [], 2)[0]:
        answer, (_, port) = udp.recvfrom(64)
        if answer.decode() != name:
            print("seen", name, "UDP", port, answer.decode())


if sys.argv[1] == "serve":
    serve(sys.argv[2])
else:
    ask(sys.argv[2], int(sys.argv[3]), sys.argv[4:])
