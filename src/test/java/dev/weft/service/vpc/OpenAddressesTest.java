package dev.weft.service.vpc;

import static dev.weft.testing.TestTenant.WEB;
import static dev.weft.testing.VpcPerimeterClient.inbound;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Reply;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.VpcPerimeterClient;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Checks that an address which a rule or a public address points to is allocated only to a request that names it. */
class OpenAddressesTest extends SandboxTest {

    private Reply launch(StartedOperation vpc, String moreFields) {
        return portal.post(
                "instances",
                customer.body("'subnetId': '%s', 'image': 'ubuntu-24.04'%s".formatted(vpc.subnetId(0), moreFields)));
    }

    private String addressOf(StartedOperation server) {
        return portal.get("instances/" + server.resourceId()).text("/address");
    }

    private Reply reserve(StartedOperation vpc) {
        return portal.post(vpc.subnetPath(0) + "/addresses", "{'name': 'vip'}");
    }

    @Test
    void aNewServerDoesNotInheritADeletedOnesOpenPortUnlessItAsksForTheAddress() {
        StartedOperation vpc = customer.createVpc(WEB).approve();
        VpcPerimeterClient edge = new VpcPerimeterClient(vpc);
        StartedOperation web = launch(vpc, "").accepted().succeeds();
        String exposed = addressOf(web);
        String door = edge.nat(exposed);
        edge.add(inbound("0.0.0.0/0", door, "22")).approve();
        String path = "instances/" + web.resourceId();

        List<String> foretold = portal.delete(path + "?dryRun=true").expect(200).each("/warnings", "");
        StartedOperation deletion = customer.delete(path).succeeds();

        assertThat(deletion.read().each("/warnings", ""))
                .isEqualTo(foretold)
                .singleElement()
                .asString()
                .contains(exposed, door, "TCP 22 from 0.0.0.0/0");
        assertThat(ADMIN.get("audit?operationId=" + deletion.id()).text("/items/0/detail"))
                .contains(door);
        StartedOperation db = launch(vpc, "").accepted();
        StartedOperation successor =
                launch(vpc, ", 'address': '" + exposed + "'").accepted();
        assertThat(addressOf(db.succeeds())).isEqualTo("10.0.1.3");
        assertThat(addressOf(successor.succeeds())).isEqualTo(exposed).isEqualTo("10.0.1.2");
        launch(vpc, ", 'address': '" + exposed + "'").refused(409, "IN_USE", "address");
        launch(vpc, ", 'address': '10.0.1.1'").refused(400, "INVALID_VALUE", "address", "gateway");
        launch(vpc, ", 'address': '10.0.2.2'").refused(400, "INVALID_VALUE", "address", "10.0.1.0/24");
    }

    @Test
    void aClusterTakesNoOpenAddressAndSaysWhatItsShrinkAndItsDeletionLeaveOpen() {
        StartedOperation vpc = customer.clusterVpc();
        VpcPerimeterClient edge = new VpcPerimeterClient(vpc);
        edge.add(inbound("0.0.0.0/0", edge.nat("10.0.16.2"), "22")).awaitsApproval();
        edge.nat("10.0.0.2");
        edge.askForAddress("LOAD_BALANCER", "10.0.1.2", "10.0.1.3").expect(201);

        String path =
                "clusters/" + customer.cluster(vpc, 2, "").accepted().succeeds().resourceId();

        Reply cluster = portal.get(path);
        assertThat(cluster.each("/nodes", "/address")).containsExactly("10.0.16.3", "10.0.16.4");
        assertThat(cluster.text("/vip")).isEqualTo("10.0.0.3");
        assertThat(cluster.text("/loadBalancerAddresses/0")).isEqualTo("10.0.1.4");
        edge.nat("10.0.16.4");
        edge.nat("10.0.0.3");
        assertThat(portal.patch(path + "?dryRun=true", "{'nodeCount': 1}").each("/warnings", ""))
                .singleElement()
                .asString()
                .startsWith("10.0.16.4 ");
        assertThat(customer.delete(path).read().each("/warnings", ""))
                .map(warning -> warning.substring(0, warning.indexOf(' ')))
                .containsExactlyInAnyOrder("10.0.0.3", "10.0.16.4");
    }

    @Test
    void anAclReservesASingleAddressThatItAllowsButNotAWholeRange() {
        StartedOperation vpc = customer.readyVpc("""
                {'name': 'small', 'cidr': '10.0.1.0/29', 'acl': [
                  {'action': 'ALLOW', 'protocol': 'TCP', 'source': '0.0.0.0/0', 'destination': '10.0.1.2/32', 'ports': '22'},
                  {'action': 'DENY', 'protocol': 'TCP', 'source': '0.0.0.0/0', 'destination': '10.0.1.3/32'},
                  {'action': 'ALLOW', 'protocol': 'TCP', 'source': '0.0.0.0/0', 'destination': '10.0.1.0/29', 'ports': '443'}]}""");

        for (int host = 3; host <= 6; host++) {
            assertThat(reserve(vpc).expect(201).text("/address")).isEqualTo("10.0.1." + host);
        }

        reserve(vpc).refused(409, "POOL_EXHAUSTED", "asked for by name");
    }

    @Test
    void aDeletedSubnetsRangeIsReusableOnlyOnceNothingPointsIntoIt() {
        StartedOperation vpc = customer.createVpc(WEB).approve();
        VpcPerimeterClient edge = new VpcPerimeterClient(vpc);
        String door = edge.nat("10.0.1.2");
        edge.add(inbound("0.0.0.0/0", door, "22")).approve();
        String again = "{'name': 'again', 'cidr': '10.0.1.0/24'}";

        StartedOperation deletion = customer.delete(vpc.subnetPath(0)).awaitsApproval();

        portal.post(vpc.vpcPath() + "/subnets", again).refused(409, "SUBNET_OVERLAP");
        deletion.approve();
        customer.addSubnet(vpc, again).approve();
        assertThat(reserve(vpc).text("/address")).isEqualTo("10.0.1.2");
        assertThat(edge.file("nft")).doesNotContain(door + "/32", "dnat");
    }
}
