package dev.weft.driver.apstra;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManagementAccessTest {
    private static final String DISCARD_TCP = "term t { from { protocol tcp; } then { count c; discard; } }";

    /** The configuration is laid out as Apstra renders it, with a missing semicolon and a list over several lines. */
    private static Optional<String> openWith(String where, String terms) {
        return new ManagementAccess(new JunosConfig("""
                        system { host-name leaf1; }
                        interfaces {
                            replace: et-0/0/1 {
                                description "to { a; server";
                                unit 0 { family ethernet-switching {
                                    interface-mode trunk
                                    vlan { members [
                                        vn10
                                    ]
                                    }
                                } }
                            }
                            irb { unit 10 { family inet { address 10.8.0.1/24; } } }
                            lo0 {
                                unit 0 { family inet { address 192.0.2.1/32; } }
                                unit 2 { family inet { address 192.0.2.2/32; } }
                            }
                        }
                        routing-instances { admin { interface irb.10; interface lo0.2; } }
                        ------BEGIN SECTION CONFIGLETS------
                        policy-options {
                            prefix-list noc { 198.51.100.0/24; }
                            prefix-list wide { 10.0.0.0/8; }
                            prefix-list derived { apply-path "system ntp server <*>"; }
                        }
                        firewall { family inet { filter f { %s } } }
                        ------BEGIN SECTION SET AND DELETE BASED CONFIGLETS------
                        set interfaces %s family inet filter input f
                        """.formatted(terms, where)), "admin").openFrom("irb.10");
    }

    @ParameterizedTest
    @CsvSource({"irb.10, false", "lo0 unit 2, false", "lo0 unit 0, true", "irb unit 11, true"})
    void onlyAFilterOnTheGatewayOrOnItsOwnVrfsLoopbackCounts(String where, boolean open) {
        assertThat(openWith(where, DISCARD_TCP).isPresent()).isEqualTo(open);
    }

    @ParameterizedTest
    @CsvSource({
        "source-prefix-list { noc; } destination-port ssh;, false",
        "protocol udp;, false",
        "destination-port [ bgp 3784-3785 ];, false",
        "tcp-established;, false",
        "source-prefix-list { wide; } destination-port ssh;, true",
        "source-address { 10.8.0.7/32; }, true",
        "source-address { 198.51.100.0/24; } source-prefix-list { wide; }, true",
        "source-prefix-list { derived; }, true",
        "source-address { 0.0.0.0/0; 10.9.0.0/24 except; }, true",
        "protocol tcp; source-port bgp;, true",
        "destination-port 800-900;, true"
    })
    void anAcceptThatAHostMayMatchLeavesTheSwitchOpen(String conditions, boolean open) {
        assertThat(openWith("lo0.2", "term a { from { " + conditions + " } then accept; } " + DISCARD_TCP)
                        .isPresent())
                .isEqualTo(open);
    }

    @Test
    void aDiscardMustCoverEveryPortAndEveryAddress() {
        String rest = " term rest { then accept; }";

        assertThat(openWith("irb.10", "term t { from { destination-port ssh; } then discard; }" + rest))
                .contains("TCP port 23 of 10.8.0.1");
        assertThat(openWith("irb.10", "term t { from { destination-address { 10.8.0.1; } } then discard; }" + rest))
                .contains("TCP port 22 of 192.0.2.2");
        assertThat(openWith("irb.10", "inactive: " + DISCARD_TCP + rest)).isPresent();
    }
}
