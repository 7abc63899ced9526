package dev.weft.driver.ndfc;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.weft.platform.net.Rule.Protocol;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The TCP and UDP ports that NX-OS prints by name in an access list. NDFC compares free-form text with what the switch
 * prints, so an entry with one of these as a number would stay out of sync.
 */
final class NxosPortNames {
    private static final String BOTH =
            "7=echo 9=discard 37=time 49=tacacs 53=domain 111=sunrpc 496=pim-auto-rp 517=talk ";

    private static final Map<String, String> TCP = table(BOTH + """
            13=daytime 19=chargen 20=ftp-data 21=ftp 23=telnet 25=smtp 43=whois 70=gopher 79=finger 80=www 101=hostname
            109=pop2 110=pop3 113=ident 119=nntp 179=bgp 194=irc 512=exec 513=login 514=cmd 515=lpd 540=uucp 543=klogin
            544=kshell 3949=drip""");

    private static final Map<String, String> UDP = table(BOTH + """
            42=nameserver 67=bootps 68=bootpc 69=tftp 123=ntp 137=netbios-ns 138=netbios-dgm 139=netbios-ss 161=snmp
            162=snmptrap 177=xdmcp 195=dnsix 434=mobile-ip 500=isakmp 512=biff 513=who 514=syslog 520=rip
            4500=non500-isakmp""");

    private NxosPortNames() {}

    static String nameOf(Protocol protocol, long port) {
        return of(protocol).getOrDefault(Long.toString(port), Long.toString(port));
    }

    /** Whatever is not a known name is returned as it is. */
    static String numberOf(Protocol protocol, String name) {
        return of(protocol).entrySet().stream()
                .filter(port -> port.getValue().equals(name))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(name);
    }

    private static Map<String, String> of(Protocol protocol) {
        return protocol == Protocol.TCP ? TCP : UDP;
    }

    private static Map<String, String> table(String pairs) {
        return Stream.of(pairs.split("\\s+"))
                .map(pair -> pair.split("=", -1))
                .collect(toUnmodifiableMap(pair -> pair[0], pair -> pair[1]));
    }
}
