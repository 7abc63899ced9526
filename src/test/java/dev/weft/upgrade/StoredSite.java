package dev.weft.upgrade;

import static dev.weft.testing.TestTenant.DB;
import static dev.weft.testing.TestTenant.WEB;
import static dev.weft.testing.VpcPerimeterClient.inbound;
import static dev.weft.testing.VpcPerimeterClient.outbound;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Vendor;
import dev.weft.testing.Api;
import dev.weft.testing.Peers;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import dev.weft.testing.VpcPerimeterClient;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Fills a released version's sandbox for two tenants, with every kind of resource and three unfinished requests. */
final class StoredSite {
    static final String OFFICE = "198.51.100.0/24";

    final TestTenant acme;
    final TestTenant globex;
    final JsonNode emptyPools;
    final StartedOperation vpc;
    final StartedOperation precreatedVpc;
    final StartedOperation clusterVpc;
    final StartedOperation peering;
    final StartedOperation bondedServer;
    final StartedOperation onePortServer;
    final StartedOperation cluster;
    final StartedOperation awaitingApproval;
    final StartedOperation blocked;
    final StartedOperation inMidFlow;

    /** The released version's replies for the resources that are not changing, by path. */
    final Map<String, JsonNode> replies = new LinkedHashMap<>();

    StoredSite(Api sandbox, DemoRacks racks) {
        Api admin = sandbox.as("platform-admin");
        acme = TestTenant.of(sandbox.as("portal"), "acme");
        globex = TestTenant.of(sandbox.as("portal"), "globex");
        emptyPools = admin.get("pools").expect(200).json();

        vpc = acme.createVpc(WEB, DB).approve();
        precreatedVpc = globex.allocate("pool-02");
        clusterVpc = globex.clusterVpc().approve();
        bondedServer = acme.server(vpc.subnetId(0), "gpu007");
        onePortServer = globex.server(precreatedVpc.subnetId(0), "gpu008");
        List.of(bondedServer, onePortServer).forEach(StartedOperation::succeeds);
        cluster = globex.cluster(clusterVpc, 3, "").accepted().succeeds();
        peering = Peers.peer(vpc, precreatedVpc);
        putRulesInForce(admin, racks);
        remember(
                admin,
                "tenants/acme",
                "tenants/globex/projects",
                "precreated-networks/pool-02",
                precreatedVpc.vpcPath(),
                clusterVpc.vpcPath(),
                clusterVpc.vpcPath() + "/perimeter",
                vpc.subnetPath(1),
                vpc.vpcPath() + "/public-addresses",
                vpc.vpcPath() + "/border",
                Peers.pathOf(peering),
                "instances/" + bondedServer.resourceId(),
                "instances/" + onePortServer.resourceId(),
                "clusters/" + cluster.resourceId(),
                "operations/" + cluster.id(),
                "audit?limit=20");

        awaitingApproval = new VpcPerimeterClient(vpc)
                .add(outbound("10.0.2.0/24", OFFICE, "2525"))
                .awaitsApproval();
        remember(admin, "approvals/" + awaitingApproval.approval().path("id").asText(), vpc.vpcPath() + "/perimeter");

        setFault(sandbox, "metal", "down");
        blocked = acme.server(vpc.subnetId(1), "gpu006").reaches("BLOCKED");

        setFault(sandbox, "frontend", "slow");
        long writes = frontendWrites(sandbox);
        inMidFlow = acme.createVpc(Peers.subnet("10.55.0.0/24"));
        await().until(() -> frontendWrites(sandbox) > writes);
        assertThat(inMidFlow.state()).isEqualTo("RUNNING");
    }

    private void putRulesInForce(Api admin, DemoRacks racks) {
        acme.portal().put(vpc.subnetPath(1) + "/acl", """
                        [{'action': 'ALLOW', 'protocol': 'UDP', 'source': '10.0.1.0/24', 'ports': '53'},
                         {'action': 'ALLOW', 'protocol': 'TCP', 'source': '0.0.0.0/0', 'ports': '5432'}]""").accepted().succeeds();
        VpcPerimeterClient edge = new VpcPerimeterClient(vpc);
        String ping = "{'direction': 'OUTBOUND', 'protocol': 'ICMP', 'source': '10.0.1.0/24', 'destination': '%s'}";
        edge.add(inbound(OFFICE, edge.nat("10.0.1.99"), "443"), ping.formatted(OFFICE))
                .approve();
        if (racks.vendor() == Vendor.NVUE) {
            admin.put(vpc.vpcPath() + "/border", "{'bandwidthMbps': 1000}")
                    .accepted()
                    .succeeds();
        }
    }

    private void remember(Api admin, String... paths) {
        List.of(paths)
                .forEach(path -> replies.put(path, admin.get(path).expect(200).json()));
    }

    private static void setFault(Api sandbox, String system, String mode) {
        sandbox.put("/sandbox/devices/" + system + "/fault", "{'mode': '%s'}", mode)
                .expect(204);
    }

    private static long frontendWrites(Api sandbox) {
        return sandbox.get("/sandbox/devices/frontend").json().path("writes").asLong();
    }
}
