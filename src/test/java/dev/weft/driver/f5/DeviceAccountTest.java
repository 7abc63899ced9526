package dev.weft.driver.f5;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.domain.firewall.FirewallDriver;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeviceAccountTest extends F5Rig {
    private static final String LISTENER = "ltm/virtual/~" + VPC + "~edge~egress";

    /** Returns the paths of what is unreviewed while the first VPC is the only one. */
    private List<String> unreviewed() {
        return driver.parts().stream()
                .filter(part -> !(part.policy().equals(VPC) ? part.remainder() : part.content()).isEmpty())
                .map(FirewallDriver.Part::path)
                .toList();
    }

    @Test
    void anOpenVpcOnAPreparedDeviceLeavesNothingToReview() {
        applied(policy(1, withDns(OUT, IN)));
        byHand(
                "POST",
                "net/self",
                "{'name': 'out', 'partition': 'Common', 'address': '192.0.2.2/24', 'vlan': '/Common/external'}");
        byHand(
                "POST",
                "net/route",
                "{'name': 'default', 'partition': 'Common', 'network': 'default', 'gw': '192.0.2.1', 'mtu': 0}");
        byHand(
                "POST",
                "ltm/rule",
                "{'name': '_sys_https_redirect', 'partition': 'Common', 'apiAnonymous': 'when HTTP_REQUEST {}'}");
        byHand(
                "PATCH",
                LISTENER,
                "{'description': 'Seen', 'connectionLimit': 500, 'nat64': 'disabled', 'autoLasthop': 'default'}");

        assertThat(unreviewed()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ltm/rule             | 'apiAnonymous': 'when CLIENT_ACCEPTED { node 10.0.1.5 }'
            ltm/snat             | 'translation': '/Common/198.18.0.77'
            ltm/virtual          | 'destination': '/Common/any:0', 'ipForward': true
            net/vlan             | 'tag': 12
            net/vlan-group       | 'members': ['a', 'b']
            net/tunnels/tunnel   | 'remoteAddress': '192.0.2.9'
            net/route-domain     | 'id': 77
            net/route            | 'network': '10.0.0.0/8', 'tmInterface': '/Common/external'
            security/firewall/address-list | 'description': 'Nothing else'
            """)
    void anObjectThatWeftDidNotMakeIsUnreviewed(String collection, String fields) {
        byHand("POST", collection, "{'name': 'own', 'partition': 'Common', " + fields + "}");

        assertThat(unreviewed()).containsExactly(collection + "/~Common~own");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'lastHopPool': '/Common/p'", "'nat64': 'enabled'", "'neverHeardOf': {'at': 'all'}"})
    void aFieldOfWeftsOwnObjectThatIsNotComparedIsUnreviewed(String field) {
        applied(policy(1, OUT));

        byHand("PATCH", LISTENER, "{" + field + "}");

        assertThat(unreviewed()).containsExactly(LISTENER);
    }

    @Test
    void theObjectsOfAVpcThatWeftDoesNotKnowAreUnreviewed() {
        applied(policy(2, OUT));

        assertThat(unreviewed())
                .contains("net/route-domain/~Common~weft_000000000002")
                .allMatch(path -> path.contains("weft_000000000002"));
    }

    @Test
    void aGlobalPolicyIsUnreviewed() {
        byHand("PATCH", "security/firewall/global-rules", "{'servicePolicy': '/Common/timers'}");

        assertThat(unreviewed()).containsExactly("security/firewall/global-rules");
    }
}
