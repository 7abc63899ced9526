# After fabric.sh: one Linux firewall between tenants' hand-offs, the outside on eth0, and the shared services on eth9.
PATIENCE=1
router firewall

wire() { # host, the firewall's interface, its address, the host's address
  cable firewall "$2" "$1"
  ip -n firewall address add "$3" dev "$2"
  boot "$1" "${3%/*}" "${@:4}"
  ip -n "$1" link set dev lo up
}

listen() { # host, TCP ports: it answers with the address that was reached, and the one that it sees
  for port in "${@:2}"; do
    inside "$1" socat "TCP4-LISTEN:$port,fork,reuseaddr" "SYSTEM:echo $1 \$SOCAT_SOCKADDR from \$SOCAT_PEERADDR" &
    until inside "$1" ss -Hltn "sport = $port" | grep -q .; do :; done
  done
}

vpc() { # name, table, the firewall's interface, its address, the leaf's, the servers' own. One host stands for them all.
  wire "$1" "$3" "$4" "$5" "${@:6}"
  ip -n "$1" route replace default via "${4%/*}" src "${6%/*}"
  ip -n firewall route add 10.0.0.0/16 via "${5%/*}" table "$2"
  ip -n firewall rule add fwmark "$2" lookup "$2"
  listen "$1" 80 81 8000
}

load() { inside firewall nft -f -; }

try() { # label, host, address, port, and optionally the source
  local answer
  answer=$(inside "$2" timeout 2 socat -u "TCP4:$3:$4${5:+,bind=$5}" - 2>/dev/null) || true
  [[ -z $answer ]] || echo "seen $1 $answer"
}

wire world eth0 198.51.100.1/24 198.51.100.7/24 203.0.113.7/32
ip -n firewall route add default via 198.51.100.7
listen world 80 81
wire infra eth9 172.31.2.1/24 172.31.2.53/24 172.31.2.99/24
listen infra 53 80
ip netns exec firewall socat TCP4-LISTEN:22,fork SYSTEM:'echo firewall' &
