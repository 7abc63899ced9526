package dev.weft.service.instance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.sandbox.sim.Fault;
import dev.weft.testing.Api;
import dev.weft.testing.NodeStateRecorder;
import dev.weft.testing.Reply;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.SimulatedNode;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandOverLab extends SandboxTest {
    @ParameterizedTest
    @ValueSource(strings = {"gpu001", "gpu008"})
    void aServerMovesFromOneTenantToAnotherAndNeverBelongsToBoth(String node) {
        SimulatedNode rack = rack(node);
        TestTenant next = TestTenant.of(ANONYMOUS);
        String subnetA = customer.subnet();
        String subnetB = next.subnet();
        List<NodeStateRecorder.Moment> moments;
        String a;
        String b;
        NDFC.setDeployTime(Duration.ofMillis(100));
        try (NodeStateRecorder recorder = new NodeStateRecorder(rack)) {
            a = customer.server(subnetA, node).succeeds().resourceId();
            customer.delete("instances/" + a).succeeds();
            rack.assertIsolatedAndBlank();
            b = next.server(subnetB, node).succeeds().resourceId();
            moments = recorder.moments();
        }

        List<String> ofA = List.of(segmentOf(subnetA), customer.pkey(), a);
        List<String> ofB = List.of(segmentOf(subnetB), next.pkey(), b);
        Function<NodeStateRecorder.Moment, List<String>> traces =
                moment -> Stream.of(moment.networks(), moment.pkeys(), Set.of(moment.disk()))
                        .flatMap(Set::stream)
                        .toList();
        assertThat(moments).anyMatch(moment -> traces.apply(moment).containsAll(ofA));
        assertThat(moments).anyMatch(moment -> traces.apply(moment).containsAll(ofB));
        assertThat(moments)
                .allMatch(moment -> Collections.disjoint(traces.apply(moment), ofA)
                        || Collections.disjoint(traces.apply(moment), ofB));
        assertThat(moments)
                .filteredOn(moment -> moment.networks().contains(SimulatedNode.PROVISIONING))
                .isNotEmpty()
                .allMatch(moment ->
                        moment.networks().size() == 1 && moment.pkeys().isEmpty() && !moment.runsTenantSystem());
    }

    @Test
    void aReadyServerIsInItsSubnetAndPartitionAndWasToldItsAddresses() {
        String subnet = customer.subnet();
        Reply subnetView = portal.get("subnets/" + subnet);

        StartedOperation server = portal.post(
                        "instances",
                        "{'tenant': '%s', 'project': 'research', 'name': 'gpu_box.', 'subnetId': '%s', 'image': 'ubuntu-24.04', 'node': 'gpu002', 'sshKeys': ['%s  me@home']}",
                        customer.name(),
                        subnet,
                        SshKeysTest.ED25519)
                .accepted()
                .succeeds();

        Reply instance = portal.get("instances/" + server.resourceId());
        assertThat(List.of(instance.text("/status"), instance.text("/address"))).containsExactly("READY", "10.0.1.2");
        assertThat(rack("gpu002").ports())
                .hasSize(2)
                .allSatisfy(port -> assertThat(port.forwarding())
                        .containsExactlyInAnyOrder(
                                segmentOf(subnet), rack("gpu002").managementSegment()));
        JsonNode bond = frontend().state().path("interfaces").path("SN-LEAF1~SN-LEAF2/vPC1020");
        assertThat(bond.path("PEER2_NATIVE_VLAN").asText()).isEqualTo(subnetView.text("/backing/vlanId"));
        assertThat(bond.path("DISABLE_LACP_SUSPEND").asText()).isEqualTo("false");
        JsonNode pkeys = UFM.report().state().path("pkeys");
        assertThat(pkeys.path(customer.pkey()).path("guids"))
                .hasSize(8)
                .allMatch(member -> member.path("index0").asBoolean()
                        && member.path("membership").asText().equals("full"));
        assertThat(pkeys.path(customer.pkey()).at("/qos_conf/mtu_limit").asInt())
                .isEqualTo(4);
        assertThat(pkeys.path(SimulatedNode.STORAGE_PKEY).path("guids"))
                .hasSize(8)
                .allMatch(member -> !member.path("index0").asBoolean()
                        && member.path("membership").asText().equals("limited"));
        JsonNode drive = IRONIC.configDrive("gpu002");
        assertThat(drive.findValuesAsText("ip_address"))
                .containsExactly("10.0.1.2", instance.text("/managementAddress"));
        assertThat(drive.at("/meta_data/public_keys/key0").asText()).isEqualTo(SshKeysTest.ED25519 + " me@home");
        assertThat(List.of(
                        drive.at("/meta_data/hostname").asText(),
                        instance.text("/hostname"),
                        portal.patch("instances/" + server.resourceId(), "{'name': 'other'}")
                                .text("/hostname")))
                .containsOnly("gpu-box");
    }

    @Test
    void aTenantSeesItsPkeyAndWhatIsObservedInIt() {
        String pkey = customer.pkey();
        customer.server(customer.subnet(), "gpu003").succeeds();
        UFM.removeByHand(pkey, rack("gpu003").guids().get(7));
        String path = "tenants/" + customer.name() + "/partition";

        assertThat(customer.admin().get(path).each("/members", "/observed"))
                .hasSize(8)
                .endsWith("true", "false");
        UFM.setFault(Fault.DOWN, null);
        Reply blind = customer.admin().get(path).expect(200);

        assertThat(blind.text("/pkey"))
                .isEqualTo(pkey)
                .isNotEqualTo(TestTenant.of(ANONYMOUS).pkey());
        assertThat(blind.each("/members", "/observed")).containsOnly("null");
    }

    @Test
    void aTenantKeepsItsPkeyAndQosWhenUfmDropsTheEmptyPartition() {
        String subnet = customer.subnet();
        String pkey = customer.pkey();
        customer.delete("instances/"
                        + customer.server(subnet, "gpu004").succeeds().resourceId())
                .succeeds();
        assertThat(UFM.report().state().path("pkeys").has(pkey)).isFalse();

        customer.server(subnet, "gpu005").succeeds();

        assertThat(UFM.report()
                        .state()
                        .at("/pkeys/" + pkey + "/qos_conf/rate_limit")
                        .asInt())
                .isEqualTo(300);
    }

    @Test
    void anAclAndAServersPortDoNotEraseEachOtherAndTheVpcLeavesTheLeafWithItsLastPort() {
        StartedOperation vpc = customer.readyVpc(
                "{'name': 'web', 'cidr': '10.0.1.0/24', 'acl': [{'action': 'ALLOW', 'protocol': 'ICMP', 'source': '0.0.0.0/0'}]}");
        StartedOperation first = customer.server(vpc.subnetId(0), "gpu001").succeeds();
        StartedOperation second = customer.server(vpc.subnetId(0), "gpu008").succeeds();
        assertThat(frontend().acl(vpc.vrf(), "10.0.1.1/24")).contains("permit icmp any 10.0.1.0/24");

        portal.put(vpc.subnetPath(0) + "/acl", "[]").accepted().succeeds();
        portal.delete(vpc.vpcPath()).refused(409, "IN_USE");
        customer.delete("instances/" + first.resourceId()).succeeds();

        assertThat(frontend().acl(vpc.vrf(), "10.0.1.1/24")).doesNotContain("permit icmp any 10.0.1.0/24");
        assertThat(rack("gpu008").networks()).contains(segmentOf(vpc.subnetId(0)));
        customer.delete("instances/" + second.resourceId()).succeeds();
        assertThat(frontend().vrf(vpc.vrf()).path("switches").fieldNames())
                .toIterable()
                .allMatch(leaf -> leaf.startsWith("border"));
        customer.delete(vpc.vpcPath()).succeeds();
    }

    @Test
    void aServerCanJoinAPrecreatedNetworkWhichThenReturnsToThePool() {
        String reference = registeredNetwork("CLOSED");
        JsonNode before = frontend().vrf(reference);
        StartedOperation vpc = customer.allocate(reference);

        StartedOperation server = customer.server(vpc.subnetId(0), "gpu006").succeeds();
        assertThat(rack("gpu006").networks()).contains(reference + "-net1");
        customer.delete("instances/" + server.resourceId()).succeeds();
        customer.delete(vpc.vpcPath()).succeeds();

        assertThat(frontend().vrf(reference)).isEqualTo(before);
    }

    @Test
    void aTenantSeesNoDeviceInADryRunOrATimeline() {
        String request = customer.body("'subnetId': '" + customer.subnet() + "', 'image': 'ubuntu-24.04'");
        long writes =
                NDFC.report().writes() + UFM.report().writes() + IRONIC.report().writes();

        Reply forStaff = portal.post("instances?dryRun=true", request).expect(200);
        Reply forTenant =
                customer.admin().post("instances?dryRun=true", request).expect(200);

        assertThat(forStaff.each("/changes", "/target")).contains("metal", "frontend", "ufm");
        assertThat(forStaff.body()).contains("leaf1:Ethernet1/", "Add GUID");
        assertThat(NDFC.report().writes()
                        + UFM.report().writes()
                        + IRONIC.report().writes())
                .isEqualTo(writes);
        assertThat(count("node WHERE tenant = ?", customer.name())).isZero();
        StartedOperation server =
                customer.admin().post("instances", request).accepted().succeeds();
        assertThat(forTenant.body()
                        + server.read().body()
                        + customer.admin()
                                .get("instances/" + server.resourceId())
                                .body())
                .doesNotContain("leaf", "VLAN", "wn-", "wv-", "Ethernet");
    }

    @Test
    void badRequestsAreRefusedWithNothingClaimed() {
        String own = customer.subnet();
        String foreign = TestTenant.of(ANONYMOUS).subnet();
        JsonNode pools = pools();
        BiFunction<String, String, Reply> ask =
                (subnet, fields) -> portal.post("instances", customer.body("'subnetId': '" + subnet + "', " + fields));
        ADMIN.put("nodes/gpu009/maintenance", "{'reason': 'fan'}").expect(200);

        ask.apply(own, "'image': 'windows'").refused(400, "INVALID_VALUE", "image", "ubuntu-24.04");
        ask.apply(foreign, "'image': 'ubuntu-24.04'").refused(404, "NOT_FOUND", "subnetId");
        ask.apply(own, "'image': 'ubuntu-24.04', 'node': 'gpu999'").refused(409, "IN_USE", "node");
        ask.apply(own, "'image': 'ubuntu-24.04', 'sshKeys': ['ssh-ed25519 AAAAC3Nz me@home']")
                .refused(400, "INVALID_VALUE", "sshKeys[0]", "not a whole");
        ask.apply(own, "'image': 'ubuntu-24.04', 'node': 'gpu009'").refused(409, "IN_USE", "gpu009 is not free");
        assertThat(ask.apply(own, "'image': 'ubuntu-24.04', 'sshKeys': ['-----BEGIN OPENSSH PRIVATE KEY-----']")
                        .refused(400, "INVALID_VALUE", "sshKeys[0]")
                        .body())
                .doesNotContain("PRIVATE");
        portal.patch("tenants/" + customer.name(), "{'quotas': {'instances': 0}}")
                .expect(200);
        ask.apply(own, "'image': 'ubuntu-24.04'").refused(409, "QUOTA_EXCEEDED", "instances");

        assertThat(ADMIN.delete("nodes/gpu009/maintenance").text("/status")).isEqualTo("AVAILABLE");
        assertThat(count("node WHERE holder IS NOT NULL AND tenant = ?", customer.name())
                        + count("address WHERE subnet_id = ?::uuid", own))
                .isZero();
        assertThat(pools()).isEqualTo(pools);
    }

    @Test
    void aTenantGetsTheSameAnswerForEveryNodeThatItCannotHave() {
        TestTenant other = TestTenant.of(ANONYMOUS);
        other.server(other.subnet(), "gpu008").succeeds();
        String subnet = customer.subnet();
        BiFunction<Api, String, String> answer = (caller, node) -> caller.post(
                        "instances?dryRun=true",
                        customer.body(
                                "'subnetId': '%s', 'image': 'ubuntu-24.04', 'node': '%s'".formatted(subnet, node)))
                .refused(409, "IN_USE")
                .text("/detail")
                .replace(node, "it");
        ADMIN.put("nodes/gpu009/maintenance", "{'reason': 'fan'}").expect(200);
        List<String> nodes = List.of("gpu008", "gpu009", "gpu999");

        List<String> forTenant =
                nodes.stream().map(node -> answer.apply(customer.admin(), node)).toList();
        List<String> forProvider =
                nodes.stream().map(node -> answer.apply(ADMIN, node)).toList();
        ADMIN.delete("nodes/gpu009/maintenance").expect(200);

        assertThat(forTenant).containsOnly("node: it is not free, or is not a node of this site");
        assertThat(forProvider).doesNotHaveDuplicates();
    }

    @Test
    void ofSixTenantsThatAskForOneNodeOneGetsIt() {
        List<TestTenant> rivals =
                Stream.generate(() -> TestTenant.of(ANONYMOUS)).limit(6).toList();
        List<String> subnets = together(6, i -> rivals.get(i).subnet());

        List<Reply> replies = together(6, i -> rivals.get(i).askForServer(subnets.get(i), "gpu010"));

        assertThat(replies).map(Reply::status).containsExactlyInAnyOrder(202, 409, 409, 409, 409, 409);
    }
}
