"""usage: udp.py serve NAME | udp.py ask NAME SOURCE_PORT ADDRESS...
       udp.py listen NAME PORT... | udp.py send NAME PORT,PORT ADDRESS...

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


def listen(name: str, ports: list[int]) -> None:
    sockets = [bound(port) for port in ports]
    while True:
        for udp in select.select(sockets, [], [])[0]:
            sender = udp.recv(64).decode()
            sys.stdout.write(f"seen {sender} {udp.getsockname()[1]} {name}\n")
            sys.stdout.flush()


def send(name: str, ports: list[int], addresses: list[str]) -> None:
    udp = bound(0)
    for address in addresses:
        for port in ports:
            udp.sendto(name.encode(), (address, port))


if sys.argv[1] == "serve":
    serve(sys.argv[2])
elif sys.argv[1] == "listen":
    listen(sys.argv[2], [int(port) for port in sys.argv[3:]])
elif sys.argv[1] == "send":
    send(sys.argv[2], [int(port) for port in sys.argv[3].split(",")], sys.argv[4:])
else:
    ask(sys.argv[2], int(sys.argv[3]), sys.argv[4:])
