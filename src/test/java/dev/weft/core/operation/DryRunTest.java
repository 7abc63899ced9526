package dev.weft.core.operation;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.FabricTarget;
import dev.weft.domain.infiniband.PartitionTarget;
import dev.weft.testing.Api;
import dev.weft.testing.Peers;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** The real run's changes are those that its syncs log. */
class DryRunTest extends SandboxTest {
    private final ListAppender<ILoggingEvent> sent = new ListAppender<>();
    private final List<Logger> logs = Stream.of(FabricTarget.class, PartitionTarget.class)
            .map(type -> (Logger) LoggerFactory.getLogger(type))
            .toList();

    @BeforeEach
    void listen() {
        sent.start();
        logs.forEach(log -> {
            log.setLevel(Level.DEBUG);
            log.setAdditive(false);
            log.addAppender(sent);
        });
    }

    @AfterEach
    void stopListening() {
        logs.forEach(log -> {
            log.setLevel(null);
            log.setAdditive(true);
            log.detachAppender(sent);
        });
    }

    private static long writes() {
        return Stream.of(NDFC, UFM, IRONIC)
                .mapToLong(device -> device.report().writes())
                .sum();
    }

    private static Set<String> withoutIds(Stream<String> summaries) {
        return summaries
                .filter(line -> !line.contains("leftover"))
                .map(line -> line.replaceAll("(w[vn]-)\\p{XDigit}{12}", "$1"))
                .collect(toSet());
    }

    private StartedOperation rehearsed(Api caller, String method, String path, String body) {
        long writes = writes();
        JsonNode pools = pools();
        List<JsonNode> planned = caller.send(method, path + "?dryRun=true", Api.json(body))
                .expect(200)
                .list("/changes");
        assertThat(writes()).isEqualTo(writes);
        assertThat(pools()).isEqualTo(pools);
        sent.list.clear();

        StartedOperation real = caller.send(method, path, Api.json(body)).accepted();
        caller.get("operations/" + real.id() + "?wait=60s");

        assertThat(real.state()).isIn("SUCCEEDED", "WAITING_FOR_APPROVAL");
        assertThat(withoutIds(planned.stream()
                        .filter(change -> change.path("target").asText().matches("frontend|ufm"))
                        .map(change -> change.path("summary").asText())))
                .as("%s %s", method, path)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        withoutIds(sent.list.stream().map(ILoggingEvent::getFormattedMessage)));
        return real;
    }

    @Test
    void aDryRunOfANetworksChangeListsWhatTheRealOneSends() {
        StartedOperation vpc = rehearsed(portal, "POST", "vpcs", customer.body("'subnets': [" + TestTenant.WEB + "]"));
        StartedOperation db = rehearsed(portal, "POST", vpc.vpcPath() + "/subnets", TestTenant.DB);
        rehearsed(portal, "PUT", "subnets/" + db.resourceId() + "/acl", "[]");
        rehearsed(ADMIN, "PUT", vpc.vpcPath() + "/border", "{'filterRoutes': true}");
        StartedOperation peering = rehearsed(
                portal,
                "POST",
                "peerings",
                "{'vpcId': '%s', 'peerVpcId': '%s'}"
                        .formatted(
                                vpc.resourceId(),
                                customer.allocate(registeredNetwork("OPEN")).resourceId()));
        rehearsed(portal, "DELETE", "subnets/" + db.resourceId(), "");
        rehearsed(portal, "DELETE", Peers.pathOf(peering), "");
        rehearsed(portal, "DELETE", vpc.vpcPath(), "");
    }

    @Test
    void aDryRunOfAServersChangeListsWhatTheRealOneSends() {
        StartedOperation vpc = customer.clusterVpc();
        StartedOperation server = rehearsed(
                portal,
                "POST",
                "instances",
                customer.body(
                        "'subnetId': '%s', 'image': 'ubuntu-24.04', 'node': 'gpu008'".formatted(vpc.subnetId(1))));
        rehearsed(portal, "DELETE", "instances/" + server.resourceId(), "");
        StartedOperation cluster = rehearsed(portal, "POST", "clusters", customer.clusterRequest(vpc, 1, ""));
        rehearsed(portal, "PATCH", "clusters/" + cluster.resourceId(), "{'nodeCount': 2}");
        rehearsed(portal, "PATCH", "clusters/" + cluster.resourceId(), "{'nodeCount': 1}");
        rehearsed(portal, "DELETE", "clusters/" + cluster.resourceId(), "");
    }

    @Test
    void aDeletionListsTheFirewallRulesThatGoWithIt() {
        StartedOperation vpc = customer.createVpc(TestTenant.WEB).approve();

        assertThat(portal.delete(vpc.vpcPath() + "?dryRun=true").each("/changes", "/summary"))
                .contains("Remove: ALLOW everything from 10.0.1.0/24 on this hand-off to the outside");
    }
}
