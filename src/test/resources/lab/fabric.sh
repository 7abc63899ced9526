# Builds a spine, leaves and hosts out of network namespaces, and probes them. It runs in namespaces or a guest of its
# own, with either namespaces.sh or devices.sh, and then the commands that stand for the switches' configurations.
set -eu
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
mount -t tmpfs none /run
mount -t tmpfs none /var/tmp
mkdir /run/netns
GATEWAY_MAC=00:00:5e:00:01:01
hosts=() spine_ports=() serial=0
declare -A resident

inside() { ip netns exec "$@"; }
next_mac() { printf -v mac '02:00:00:00:%02x:%02x' $((++serial / 256)) $((serial % 256)); }

router() {
  ip netns add "$1"
  ip -n "$1" link set dev lo up
  inside "$1" sysctl -qew net.ipv4.ip_forward=1 net.ipv6.conf.all.forwarding=1 net.ipv6.conf.default.accept_dad=0 \
    net.ipv4.conf.default.arp_accept=1 net.bridge.bridge-nf-call-iptables=0
}

leaf() { # name, VTEP address or -, uplinks
  router "$1"
  [[ $2 == - ]] || ip -n "$1" address add "$2/32" dev lo
  declare -g "vtep_$1=$2"
  for port in "${@:3}"; do
    ip -n "$1" link add name "$port" mtu 9216 up type veth peer name "$1$port" mtu 9216 netns spine
    ip -n spine link set dev "$1$port" up
    spine_ports+=("$1$port")
  done
  prepare_leaf "$1"
}

wire() { # switch, port, switch, port
  ip -n "$1" link add name "$2" mtu 9216 up type veth peer name "$4" mtu 9216 netns "$3"
  ip -n "$3" link set dev "$4" up
}

readdress() { # switch, port, addresses
  ip -n "$1" -4 address flush dev "$2" scope global
  for address in "${@:3}"; do ip -n "$1" address add "$address" dev "$2"; done
}

tunnel() { # leaf, VNI
  local vtep="vtep_$1"
  ip -n "$1" link add name "vx$2" type vxlan id "$2" local "${!vtep}" dstport 4789 nolearning
}

cable() { # namespace, port, host
  ip netns add "$3"
  ip -n "$1" link add name "$2" up type veth peer name eth0 netns "$3"
}

boot() { # host, gateway or -, addresses
  hosts+=("$1")
  ip netns exec "$1" sleep infinity &
  resident[$1]=$!
  ip -n "$1" link set dev eth0 up
  for address in "${@:3}"; do ip -n "$1" address add "$address" dev eth0; done
  [[ $2 == - ]] || ip -n "$1" route add default via "$2"
}

serve() { for port in 80 81; do inside "$1" socat "TCP-LISTEN:$port,fork,reuseaddr" "SYSTEM:echo $1" & done; }

routing() { # router; its FRR configuration on standard input
  local home=/run/frr-$1
  mkdir "$home"
  cat >"$home/frr.conf"
  chown -R frr:frr "$home"
  local options=(-d -P 0 -f /dev/null --vty_socket "$home" -z "$home/zserv")
  start_zebra "$1" "${options[@]}" -i "$home/zebra.pid" >&2
  inside "$1" /usr/lib/frr/bgpd "${options[@]}" -i "$home/bgpd.pid" >&2
  if grep -q '^ip route' "$home/frr.conf"; then inside "$1" /usr/lib/frr/staticd "${options[@]}" -i "$home/staticd.pid" >&2; fi
  vtysh --vty_socket "$home" -f "$home/frr.conf" >&2
}

stop_routing() { # router
  local pid
  for pid in $(cat "/run/frr-$1"/*.pid 2>/dev/null); do kill -9 "$pid"; done
  rm -rf "/run/frr-$1"
  ip -n "$1" route flush proto bgp
}

show() { echo "seen $(vtysh --vty_socket "/run/frr-$1" -c "show $2 json ${3:-}" 2>/dev/null | jq -c .)"; } # router, what

start_spine() {
  {
    printf '%s\n' 'frr defaults datacenter' 'router bgp 65000' 'bgp router-id 10.255.255.1'
    printf 'neighbor %s interface remote-as external\n' "${spine_ports[@]}"
    printf 'neighbor %s timers connect 1\n' "${spine_ports[@]}"
    echo 'address-family l2vpn evpn'
    printf 'neighbor %s activate\n' "${spine_ports[@]}"
  } | routing spine
}

pings() { inside "$1" ping -nq -c1 -W"$PATIENCE" "$2" >/dev/null 2>&1; }

settle() { # host, address: waits until the one reaches the other, so that a later silence means something
  local deadline=$((SECONDS + 60 * PATIENCE))
  until pings "$1" "$2"; do
    ((SECONDS < deadline)) || { echo "seen $1 never reaches $2"; return; }
  done
}

echoes() { # host: sets $now to the pings it has received, and starts no process, which is slow in the guest
  local names values column
  while read -ra names && read -ra values; do
    for column in "${!names[@]}"; do [[ ${names[column]} != InEchos ]] || now=${values[column]}; done
  done <<<"$(<"/proc/${resident[$1]}/net/snmp")"
}

fetch() { # host, address, port: says which host answers
  local answer
  answer=$(inside "$1" timeout $((2 * PATIENCE)) socat -u "TCP:$2:$3" - 2>/dev/null) || true
  [[ -z $answer || $answer == "$1" ]] || echo "seen $1 tcp$3 $answer"
}

probe() { # addresses: each host tries them all. Tenants share addresses, so what counts is who received the packet.
  local -A count
  for host in "${hosts[@]}"; do echoes "$host" && count[$host]=$now; done
  for from in "${hosts[@]}"; do
    local running=()
    for address in "$@"; do
      pings "$from" "$address" & running+=($!)
      for port in 80 81; do fetch "$from" "$address" $port & running+=($!); done
    done
    wait "${running[@]}" || true
    for host in "${hosts[@]}"; do
      echoes "$host"
      [[ $host == "$from" || $now == "${count[$host]}" ]] || echo "seen $from icmp $host"
      count[$host]=$now
    done
  done
}

ask() { if pings "$1" "$2"; then echo "seen $1 ping $2"; fi; }

intrude() { # label, host, its source address, addresses: says who receives a ping, even where no answer can come back
  local -A count
  local host address running=()
  for host in "${hosts[@]}"; do echoes "$host" && count[$host]=$now; done
  for address in "${@:4}"; do inside "$2" ping -nq -c2 -i0.2 -W1 -I "$3" "$address" >/dev/null 2>&1 & running+=($!); done
  wait "${running[@]}" || true
  for host in "${hosts[@]}"; do
    echoes "$host"
    [[ $now == "${count[$host]}" ]] || echo "seen $1 reaches $host"
  done
}

serve_udp() { inside "$1" python3 "$UDP" serve "$1" & }

listen_udp() { inside "$1" python3 "$UDP" listen "$@" >>/run/received & } # host, ports
send_udp() { inside "$1" python3 "$UDP" send "$@"; }                      # host, ports with commas, addresses

received_udp() { # says who has received what since the last time, once nothing more arrives
  local size=-1
  until [[ $size == $(stat -c %s /run/received) ]]; do size=$(stat -c %s /run/received) && sleep "$PATIENCE"; done
  cat /run/received && : >/run/received
}

converge() { # waits until every host is known on the other leaf, whatever its ACLs let through
  local host gateway deadline=$((SECONDS + 60))
  for host in "${hosts[@]}"; do
    gateway=$(ip -n "$host" route show default | cut -d' ' -f3)
    until ip -n "$host" neigh show "$gateway" | grep -q lladdr; do pings "$host" "$gateway" || ((SECONDS < deadline)); done
  done
  until (($(ip -all netns exec ip route show proto bgp | grep -c '^10\.0\.[0-9.]* .*onlink') >= ${#hosts[@]})); do
    ((SECONDS < deadline))
  done
}

try_all() { # host, its UDP port, name=address of the others: says which of them answer, and so got both ways through
  local target name address port before running=()
  for target in "${@:3}"; do
    name=${target%=*} address=${target#*=}
    echoes "$name" && before=$now
    { pings "$1" "$address" && echoes "$name" && ((now > before)) && echo "seen $1 ICMP $name"; } & running+=($!)
    for port in 80 81; do
      { [[ $(fetch "$1" "$address" $port) == *" $name" ]] && echo "seen $1 TCP $port $name"; } & running+=($!)
    done
  done
  inside "$1" python3 "$UDP" ask "$1" "$2" $(printf '%s\n' "${@:3}" | cut -d= -f2)
  wait "${running[@]}" || true
}

router spine
