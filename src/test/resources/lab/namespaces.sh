# For a kernel without VLAN and VRF devices: a VRF is a namespace, a VLAN is a bridge, and a tag is a link of its own.
PATIENCE=1
declare -A home_of vrfs_of

prepare_leaf() { :; }
place() { if [[ $2 == default ]]; then echo "$1"; else echo "$1-$2"; fi; }

bridged_tunnel() { # leaf, VRF, VNI, bridge, MAC
  local home
  home=$(place "$1" "$2")
  tunnel "$1" "$3"
  [[ $home == "$1" ]] || ip -n "$1" link set dev "vx$3" netns "$home"
  ip -n "$home" link add name "$4" address "$5" up type bridge
  ip -n "$home" link set dev "vx$3" master "$4" up
  ip -n "$home" link set dev "vx$3" type bridge_slave neigh_suppress on learning off
}

vrf() { # leaf, name, L3 VNI, its VLAN
  router "$1-$2"
  vrfs_of[$1]+=" $2"
  next_mac
  bridged_tunnel "$1" "$2" "$3" "vlan$4" "$mac"
}

vlan() { # leaf, VRF, VLAN, VNI, gateways
  home_of[$1.$3]=$(place "$1" "$2")
  bridged_tunnel "$1" "$2" "$4" "vlan$3" $GATEWAY_MAC
  for address in "${@:5}"; do ip -n "${home_of[$1.$3]}" address add "$address" dev "vlan$3"; done
}

port() { # leaf, port, host, untagged VLAN or -, all its VLANs
  declare -g "carried_$1_$2= ${*:5} "
  cable "${home_of[$1.$4]:-$1}" "$2" "$3"
  [[ $4 == - ]] || ip -n "${home_of[$1.$4]}" link set dev "$2" master "vlan$4"
}

tag() { # leaf, port, host, VLAN: the host's end is a namespace named host.VLAN
  local carried="carried_$1_$2"
  cable "${home_of[$1.$4]:-$1}" "$2t$4" "$3.$4"
  if [[ ${!carried} == *" $4 "* ]]; then
    ip -n "${home_of[$1.$4]}" link set dev "$2t$4" master "vlan$4"
  else # A link outside any bridge would be a routed port.
    ip -n "${home_of[$1.$4]:-$1}" link set dev "$2t$4" arp off
  fi
}

routed() { # leaf, VRF, port, host, addresses
  cable "$(place "$1" "$2")" "$3" "$4"
  for address in "${@:5}"; do ip -n "$(place "$1" "$2")" address add "$address" dev "$3"; done
}

logins() { # leaf, VRF, TCP ports: the switch answers there at every address, of both families
  for port in "${@:3}"; do inside "$(place "$1" "$2")" socat "TCP6-LISTEN:$port,fork,reuseaddr,ipv6only=0" "SYSTEM:echo $1" & done
  until (($(inside "$(place "$1" "$2")" ss -Hltn | wc -l) >= $# - 2)); do sleep 0.1; done
}

filter() { inside "$(place "$1" "$2")" nft -f -; }

# zebra takes every named namespace as a VRF, so each is shown only its own.
start_zebra() {
  inside "$1" bash -ec '
    mkdir -p /run/all && mount --rbind /run/netns /run/all && mount -t tmpfs none /run/netns
    for name in $1; do touch "/run/netns/$name" && mount --bind "/run/all/$0-$name" "/run/netns/$name"; done
    exec /usr/lib/frr/zebra --vrfwnetns "${@:2}"' "$1" "${vrfs_of[$1]:-}" "${@:2}"
}

shout() { # host=address,address: each pings those from all its VLANs. Says who has received any ping meanwhile.
  local -A count
  local host side address addresses running=()
  for host in "${hosts[@]}"; do echoes "$host" && count[$host]=$now; done
  for side in "$@"; do
    addresses=${side#*=}
    for host in "${hosts[@]}"; do
      [[ ${host%.*} == "${side%=*}" ]] || continue
      for address in ${addresses//,/ }; do inside "$host" ping -nq -i0.4 -w2 "$address" >/dev/null 2>&1 & running+=($!); done
    done
  done
  wait "${running[@]}" || true
  for host in "${hosts[@]}"; do
    echoes "$host"
    [[ $now == "${count[$host]}" ]] || echo "seen $host hears"
  done
}
