package dev.weft.assurance.review;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.Sandbox;
import dev.weft.sandbox.nvue.NvueSimulator;
import dev.weft.sandbox.sim.Fault;
import dev.weft.testing.Api;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.OnSite;
import dev.weft.testing.Reply;
import dev.weft.testing.SharedSite;
import dev.weft.testing.SimulatedNode;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Puts configuration that Weft has never heard of on NVUE switches and in UFM, and reviews it as an admin would. */
@OnSite(SharedSite.NVUE)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReviewLab {
    private static final String MIRROR =
            "{'system': {'port-mirror': {'session': {'1': {'span': {'source-port': {'%s': {}}, 'password': 'hunter2'}}}}}}";

    private Sandbox sandbox;
    private NvueSimulator leaves;
    private JsonNode sound;
    private Api admin;
    private AssuranceClient watch;
    private TestTenant acme;
    private StartedOperation vpc;

    @BeforeAll
    void start(Sandbox shared) {
        sandbox = shared;
        Api api = Api.anonymous(sandbox.url());
        leaves = (NvueSimulator) sandbox.devices().frontend();
        admin = api.as("platform-admin");
        watch = AssuranceClient.of(api);
        acme = TestTenant.of(api);
        vpc = acme.readyVpc(TestTenant.WEB);
        acme.server(vpc.subnetId(0), "gpu001").succeeds();
        sound = leaves.report().state().path("switches").deepCopy();
    }

    @AfterEach
    void restore() {
        sound.forEachEntry((name, config) -> leaves.replace(name, config.deepCopy()));
        watch.evidence(acme, "ISOLATED");
        assertThat(admin.get("isolation/acceptances").list("/items")).isEmpty();
    }

    private List<JsonNode> unreviewed() {
        return admin.get("isolation/unreviewed").expect(200).list("/items");
    }

    private Reply accept(JsonNode group, String more) {
        return admin.post(
                "isolation/acceptances",
                "{'digest': '%s', 'reason': 'Our own tap'%s}",
                group.path("digest").asText(),
                more);
    }

    private JsonNode mirrorOnBothLeaves() {
        Stream.of("leaf1", "leaf2").forEach(leaf -> leaves.configure(leaf, MIRROR.formatted("swp60")));
        List<JsonNode> groups = unreviewed();
        assertThat(groups).hasSize(1);
        return groups.get(0);
    }

    @Test
    void aSoundSiteHasNothingToAcceptAndSaysHowEachDomainIsKnown() {
        Reply evidence = admin.get("isolation");

        assertThat(unreviewed()).isEmpty();
        assertThat(evidence.list("/coverage"))
                .extracting(it ->
                        it.path("domain").asText() + " " + it.path("source").asText())
                .containsExactly(
                        "frontend OBSERVED",
                        "management OBSERVED",
                        "backend NOT_MANAGED",
                        "storage NOT_MANAGED",
                        "infiniband CONTROLLER_REPORTED",
                        "firewall ATTESTED",
                        "nvlink CONTROLLER_REPORTED");
    }

    @Test
    void anUnreadableDomainIsNotReportedAsCovered() {
        sandbox.devices().ufm().setFault(Fault.DOWN, null);
        try {
            assertThat(admin.get("isolation").each("/coverage", "/source")).containsOnlyOnce("UNREADABLE");
        } finally {
            sandbox.devices().ufm().setFault(Fault.NONE, null);
        }
    }

    @Test
    void identicalContentIsNamedGroupedAndAcceptedInOneStep() {
        JsonNode group = mirrorOnBothLeaves();

        assertThat(group.path("devices")).hasToString("[\"leaf1\",\"leaf2\"]");
        assertThat(group.path("path").asText()).isEqualTo("system port-mirror");
        assertThat(group.toString()).contains("source-port swp60").doesNotContain("hunter2");
        assertThat(watch.evidence(acme, "UNKNOWN").each("/unknown", "/device"))
                .containsExactlyInAnyOrder("leaf1", "leaf2");
        assertThat(acme.admin().get("isolation").body()).contains("UNKNOWN").doesNotContain("leaf", "mirror");
        assertThat(admin.get("reachability?from=gpu001&to=198.51.100.7&protocol=ICMP")
                        .text("/verdict"))
                .isEqualTo("UNKNOWN");

        String id = accept(group, "").expect(201).text("/id");

        Reply evidence = watch.evidence(acme, "ISOLATED");
        assertThat(evidence.text("/accepted/0/source")).isEqualTo("ATTESTED");
        assertThat(evidence.text("/coverage/0/partlyAttested")).isEqualTo("true");
        assertThat(acme.admin().get("isolation").body()).doesNotContain("leaf", "mirror");
        assertThat(admin.get("isolation/evidence.csv").body()).contains("ACCEPTED", "Our own tap");
        assertThat(admin.get("audit?resourceId=" + id).each("/items", "/action"))
                .containsExactly("isolation.accept");
        accept(group, "").expect(404);
    }

    @Test
    void aChangeEndsTheAcceptanceOnThatDeviceForGood() {
        String id = accept(mirrorOnBothLeaves(), "").expect(201).text("/id");
        JsonNode accepted = leaves.report().state().at("/switches/leaf2").deepCopy();

        leaves.configure("leaf2", MIRROR.formatted("swp1"));
        assertThat(watch.evidence(acme, "UNKNOWN").each("/unknown", "/device")).containsExactly("leaf2");
        leaves.replace("leaf2", (ObjectNode) accepted);

        assertThat(watch.evidence(acme, "UNKNOWN").each("/unknown", "/device")).containsExactly("leaf2");
        assertThat(admin.get("audit?resourceId=" + id).each("/items", "/action"))
                .containsExactly("isolation.accept", "isolation.expire");
    }

    @Test
    void anOutageDoesNotEndAnAcceptance() {
        accept(mirrorOnBothLeaves(), "").expect(201);

        leaves.setFault(Fault.DOWN, null);
        try {
            watch.evidence(acme, "UNKNOWN");
        } finally {
            leaves.setFault(Fault.NONE, null);
        }

        watch.evidence(acme, "ISOLATED");
    }

    @Test
    void anAcceptanceCanBeTriedLimitedToOneDeviceAndWithdrawn() {
        JsonNode group = mirrorOnBothLeaves();
        admin.post(
                        "isolation/acceptances?dryRun=true",
                        "{'digest': '%s', 'reason': 'Trying'}",
                        group.path("digest").asText())
                .expect(200);
        assertThat(accept(group, ", 'devices': ['leaf7']").expect(400).body()).contains("leaf1, leaf2");

        String id = accept(group, ", 'devices': ['leaf1']").expect(201).text("/id");
        assertThat(watch.evidence(acme, "UNKNOWN").each("/unknown", "/device")).containsExactly("leaf2");
        admin.delete("isolation/acceptances/" + id).expect(204);

        assertThat(unreviewed()).containsExactly(group);
    }

    @Test
    void acceptingEverythingLeavesABreachInPlace() {
        leaves.tamper("stray-port", vpc.vrf());

        unreviewed().forEach(group -> accept(group, "").expect(201));

        watch.violation(acme, "STRAY_PORT");
    }

    @Test
    void aFreeNodeThatCanTalkInAHandMadePartitionNeedsAReview() {
        String guid = admin.get("nodes/gpu009").text("/guids/0");
        sandbox.devices().ufm().addByHand("0x7001", guid, "full", false);
        try {
            assertThat(unreviewed()).singleElement().asString().contains("PKey 0x7001", guid);
        } finally {
            sandbox.devices().ufm().removeByHand("0x7001", guid);
        }
    }

    @Test
    void aNodeWithUnreviewedConfigurationOnItsPortIsHandedOverOnlyOnceThatIsAccepted() {
        leaves.configure("leaf1", "{'interface': {'swp2': {'type': 'swp', 'router': {'pbr': {'map': 'shortcut'}}}}}");

        StartedOperation server = blockedBeforePowerOn("gpu002", "interface swp2 on leaf1", "pbr map shortcut");
        accept(unreviewed().get(0), "").expect(201);

        acme.delete("instances/" + server.retry().succeeds().resourceId()).succeeds();
    }

    @Test
    void aNodeWhosePortHasAnotherUseIsNotHandedOverWhateverIsAccepted() {
        leaves.configure(
                "leaf1",
                "{'interface': {'swp3': {'type': 'swp'}, 'swp3.9': {'type': 'sub', 'base-interface': 'swp3', 'vlan': 9, 'vrf': 'admin'}}}");
        unreviewed().forEach(group -> accept(group, "").expect(201));

        blockedBeforePowerOn("gpu003", "port leaf1:swp3 has the subinterface swp3.9")
                .cancel()
                .reaches("CANCELLED");
    }

    @Test
    void aNodeThatCanTalkInAHandMadePartitionIsHandedOverOnceItHasLeft() {
        String guid = admin.get("nodes/gpu004").text("/guids/0");
        sandbox.devices().ufm().addByHand("0x7002", guid, "full", false);

        StartedOperation server = blockedBeforePowerOn("gpu004", "PKey 0x7002", guid);
        sandbox.devices().ufm().removeByHand("0x7002", guid);

        acme.delete("instances/" + server.retry().succeeds().resourceId()).succeeds();
    }

    private StartedOperation blockedBeforePowerOn(String node, String... words) {
        StartedOperation server = acme.server(vpc.subnetId(0), node).reaches("BLOCKED");
        assertThat(admin.get("operations/" + server.id()).body()).contains(words);
        assertThat(acme.admin().get("operations/" + server.id()).body()).doesNotContain(words);
        assertThat(new SimulatedNode(sandbox.devices(), node)
                        .machine()
                        .path("power_state")
                        .asText())
                .isNotEqualTo("power on");
        return server;
    }

    @Test
    void aFullMemberOfTheDefaultPartitionNeedsAReview() {
        String guid = admin.get("nodes/gpu001").text("/guids/0");
        sandbox.devices().ufm().addByHand("0x7fff", guid, "full", false);
        try {
            assertThat(unreviewed()).singleElement().asString().contains("PKey 0x7fff", guid);
        } finally {
            sandbox.devices().ufm().removeByHand("0x7fff", guid);
        }
    }
}
