package dev.weft.driver.f5;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.firewall.FirewallRule;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the driver's tests again, and validates everything that they post against F5's schema. */
class As3SchemaLab extends F5DriverTest {

    @AfterEach
    void allThatWasPostedIsValid() {
        assertThat(posted.stream().distinct())
                .allSatisfy(request -> assertThat(As3Schema.errors(request)).isEmpty());
    }

    @Test
    void everyShapeOfRuleGivesAValidDeclaration() {
        List<FirewallRule> shapes = new ArrayList<>();
        for (Rule.Protocol protocol : Arrays.asList(null, Rule.Protocol.TCP, Rule.Protocol.UDP, Rule.Protocol.ICMP)) {
            boolean hasPorts = protocol == Rule.Protocol.TCP || protocol == Rule.Protocol.UDP;
            for (String ports : hasPorts ? Arrays.asList(null, "443", "1-65535") : Arrays.asList((String) null)) {
                shapes.add(outbound(protocol, null, ports));
                shapes.add(inbound(protocol, "0.0.0.0/0", ports));
                for (String addresses : List.of(OFFICE, "203.0.113.7/32")) {
                    shapes.add(outbound(protocol, addresses, ports));
                    shapes.add(inbound(protocol, addresses, ports));
                }
            }
        }

        shapes.forEach(rule -> applied(policy(1, rule)));
        driver = driverFor(device.url(), "drops");
        applied(policy(1, withDns(shapes.toArray(FirewallRule[]::new))));
        applied(policy(1));

        assertThat(posted).hasSize(shapes.size() + 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /egress_rules/rules/0            | action              | "allow"
            /egress_rules/rules/0            | from                | "10.0.1.0/24"
            /in_198_18_0_9                   | icmpEcho            | "disabled"
            /in_198_18_0_9_tcp               | translateServerPort | "no"
            /in_198_18_0_9_targets/members/0 | servicePort         | 65536
            """)
    void aPlantedFaultIsFound(String where, String field, String value) {
        applied(policy(1, OUT, IN));
        JsonNode faulty = posted.get(0).deepCopy();

        ((ObjectNode) faulty.at("/declaration/" + VPC + "/edge" + where)).set(field, DeviceJson.parse(value));

        assertThat(As3Schema.errors(faulty)).anyMatch(error -> error.contains(where) && error.contains(field));
    }
}
