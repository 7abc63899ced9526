package dev.weft.driver.ndfc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.weft.domain.ethernet.FabricObject.Port;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.OperStatus;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.driver.ndfc.Recording.Kind;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Rejection;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.net.VlanId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Gives the driver each recorded reply to a call that it makes, and compares what it understood with the reply. */
class EveryRecordedNdfcReplyLab extends StubbedNdfc {
    private final NdfcClient client =
            new NdfcClient(new NdfcSettings(wireUrl(), "f1", "weft", "s3cret", null, "local", 1536, NO_TLS));
    private final Attachments attachments = new Attachments(client, () -> SwitchInventory.read(client));

    static Stream<Recording> recordings() {
        return Recording.all().filter(recording -> recording.kind() != Kind.OF_ANOTHER_CALL);
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void theDriverUnderstands(Recording reply) {
        switch (reply.kind()) {
            case ERROR -> isNeitherEmptyNorSuccess(reply);
            case VERSION -> decidesOnTheVersion(reply);
            case ACCESS_MODE -> writesOnlyIfItMay(reply);
            case VRFS, NETWORKS -> readsEachDefinition(reply);
            case VRF_ATTACHMENTS -> missesNoAttachment(Resource.VRF, reply);
            case NETWORK_ATTACHMENTS -> missesNoAttachment(Resource.NETWORK, reply);
            case DETAILS -> readsEachLink(reply);
            case INVENTORY -> knowsWhichSwitchesAreUp(reply);
            case INTERFACES -> findsEachPolicy(reply);
            case INTERFACE_DETAILS -> readsEachCompliance(reply);
            case POOL -> takesNothingAllocatedForARemnant(reply);
            case ATTACHED -> findsEachFailure(reply);
            case VPC_PAIR -> makesABondInThePairsOrder(reply);
            case MISSHAPEN -> {
                replay("GET " + FABRIC + "networks/attachments", reply);
                List<String> name = List.of(reply.first().path("networkName").asText());
                assertThatThrownBy(() -> attachments.briefly(Resource.NETWORK, name))
                        .isInstanceOf(DeviceUnavailable.class);
            }
            case EMPTY_LIST -> {
                replay("GET " + FABRIC + "vrfs", reply);
                assertThat(driver.vrfs()).isEmpty();
            }
            case ACKNOWLEDGED -> {
                replay(CREATE_VRFS, reply);
                replay(DEPLOY_VRFS, reply);
                assertThat(create(vrf("red"), placed("red", LEAF1))).isEmpty();
            }
            default -> throw new AssertionError(reply.kind());
        }
    }

    private static void replay(String call, Recording reply) {
        answer(call, reply.status(), reply.text());
    }

    private void isNeitherEmptyNorSuccess(Recording reply) {
        replay("GET " + FABRIC + "vrfs", reply);
        replay(CREATE_VRFS, reply);

        assertThatThrownBy(() -> driver.observe(ReadScope.ofVrf("red"))).isInstanceOf(DeviceUnavailable.class);
        if (reply.status() == 404) {
            assertThatThrownBy(() -> create(vrf("red"))).isInstanceOf(DeviceUnavailable.class);
        } else {
            assertThat(create(vrf("red"))).hasSize(1);
        }
    }

    private void decidesOnTheVersion(Recording reply) {
        replay("GET " + VERSION, reply);

        assertThat(catchThrowable(driver::vrfs) == null)
                .isEqualTo(reply.body().path("version").asText().startsWith("12."));
    }

    private void writesOnlyIfItMay(Recording reply) {
        replay("GET " + LAN + "control/fabrics/f1/accessmode", reply);

        catchThrowable(() -> create(vrf("red")));

        assertThat(writes()).hasSize(reply.key().contains("true") ? 0 : 1);
    }

    private void readsEachDefinition(Recording reply) {
        Resource resource = reply.kind() == Kind.VRFS ? Resource.VRF : Resource.NETWORK;
        answer(
                "GET " + FABRIC + resource.path(),
                200,
                DeviceJson.array().addAll(reply.entries()).toString());
        for (JsonNode entry : reply.entries()) {
            String name = entry.path(resource.nameField()).asText();
            attachedNowhere(resource, name);
            ReadScope scope =
                    resource == Resource.VRF ? ReadScope.ofVrf(name) : new ReadScope(Set.of(), Set.of(name), Set.of());

            assertThat(driver.observe(scope))
                    .singleElement()
                    .extracting(seen -> seen.object().details())
                    .asString()
                    .contains("VNI "
                            + entry.path(resource == Resource.VRF ? "vrfId" : "networkId")
                                    .asText());
        }
    }

    /**
     * Some recorded replies were shortened by hand. Reading one of those may fail, but must not return an empty result.
     */
    private void missesNoAttachment(Resource resource, Recording reply) {
        replay("GET " + FABRIC + resource.path() + "/attachments", reply);
        List<String> name = List.of(reply.first().path(resource.nameField()).asText());
        List<JsonNode> rows = reply.first().path("lanAttachList").valueStream().toList();

        if (!rows.stream().allMatch(row -> row.has("lanAttachState"))) {
            assertThatThrownBy(() -> attachments.briefly(resource, name)).isInstanceOf(DeviceUnavailable.class);
            return;
        }
        assertThat(attachments.briefly(resource, name))
                .map(its -> its.rollout() == ObservedObject.Rollout.SETTLED)
                .isEqualTo(rows.stream()
                        .filter(row -> !row.path("lanAttachState").asText().equals("NA"))
                        .map(row -> row.path("lanAttachState").asText().equals("DEPLOYED")
                                && row.path("isLanAttached").asBoolean())
                        .toList());
    }

    private void readsEachLink(Recording reply) {
        String name = reply.first().path("vrfName").asText();
        ArrayNode list = DeviceJson.array();
        ArrayNode rows = list.addObject().put("vrfName", name).putArray("lanAttachList");
        reply.body()
                .findValuesAsText("serialNumber")
                .forEach(serial -> rows.addObject()
                        .put("switchName", serial)
                        .put("switchSerialNo", serial)
                        .put("lanAttachState", "DEPLOYED"));
        answer("GET " + FABRIC + "vrfs/attachments", 200, list.toString());
        replay("GET " + FABRIC + "vrfs/switches", reply);

        assertThat(attachments.of(Resource.VRF, List.of(name)))
                .hasSize(rows.size())
                .allSatisfy(its -> {
                    VrfPlacement placement = its.asPlainPlacement(new VlanId(2));
                    assertThat(placement.handoffs().isEmpty())
                            .isEqualTo(!its.details()
                                    .path("extensionValues")
                                    .asText()
                                    .contains("IF_NAME"));
                    assertThat(its.vrfFreeform()).isEmpty();
                    assertThat(its.instanceValues().has("loopbackId"))
                            .isEqualTo(its.details()
                                    .path("instanceValues")
                                    .asText()
                                    .contains("loopbackId"));
                });
    }

    private void knowsWhichSwitchesAreUp(Recording reply) {
        replay(INVENTORY, reply);

        assertThat(driver.operStatuses())
                .map(OperStatus::up)
                .isEqualTo(reply.entries().stream()
                        .filter(device -> device.hasNonNull("logicalName") && device.hasNonNull("status"))
                        .map(device -> device.path("status").asText().equals("ok"))
                        .toList());
    }

    private Interfaces interfacesOfThePair() {
        answer(INVENTORY, 200, quoted("""
                [{'logicalName': 'leaf1', 'serialNumber': 'SAL1819SAN8'},
                 {'logicalName': 'leaf2', 'serialNumber': 'FOX1821H035'}]"""));
        return new Interfaces(client, () -> SwitchInventory.read(client));
    }

    private void findsEachPolicy(Recording reply) {
        replay("GET " + LAN + "interface", reply);
        JsonNode entry = reply.first().at("/interfaces/0");
        String member = entry.at("/nvPairs/PEER1_MEMBER_INTERFACES").asText();
        Interfaces interfaces = interfacesOfThePair();

        if (member.isEmpty()) {
            assertThat(interfaces.of(new SwitchPort(LEAF1, entry.path("ifName").asText())))
                    .hasValueSatisfying(
                            policy -> assertThat(policy.isForHosts()).isTrue());
        } else {
            Uplink bond = new Uplink(List.of(new SwitchPort(LEAF1, member), new SwitchPort(LEAF2, member)));
            assertThat(interfaces.attachedAs(bond.ports().get(0)))
                    .isEqualTo("Port-channel" + entry.at("/nvPairs/PEER2_PCID").asText());
        }
    }

    private void readsEachCompliance(Recording reply) {
        replay("GET " + LAN + "interface/detail", reply);
        Interfaces interfaces = interfacesOfThePair();

        assertThat(reply.body().findValuesAsText("ifName"))
                .allSatisfy(name -> assertThat(interfaces.complianceOf(
                                new Uplink(List.of(new SwitchPort(LEAF1, name))),
                                new Interfaces.Policy("", name, "", DeviceJson.object())))
                        .matches(Interfaces::isDeployed));
    }

    private void takesNothingAllocatedForARemnant(Recording reply) {
        replay("GET " + LAN + "resource-manager/fabric/f1/pools/TOP_DOWN_VRF_VLAN", reply);
        Set<String> names = Set.copyOf(reply.body().findValuesAsText("entityName"));

        assertThat(driver.observe(new ReadScope(names, Set.of(), names)))
                .map(seen -> seen.object().key().place())
                .isEqualTo(reply.entries().stream()
                        .filter(entry -> !entry.path("allocatedFlag").asBoolean())
                        .map(entry -> entry.path("id").asText())
                        .toList());
    }

    /**
     * Replays the reply as recorded, and again with every switch failing, to show that each key is mapped to its object
     * and leaf.
     */
    private void findsEachFailure(Recording reply) {
        String name = reply.body().fieldNames().next().replaceFirst("(--|-\\[).*", "");
        attachedNowhere(Resource.VRF, name);
        replay(ATTACH_VRFS, reply);
        assertThat(create(placed(name, LEAF1)))
                .hasSameSizeAs(reply.body()
                        .valueStream()
                        .filter(it -> !it.asText().equals("SUCCESS"))
                        .toList());

        answer(ATTACH_VRFS, 200, reply.text().replace("SUCCESS", "Invalid"));

        assertThat(create(placed(name, LEAF1)))
                .hasSize(reply.body().size())
                .map(Rejection::place)
                .allMatch(leaf -> leaf.matches("leaf[0-9]"));
    }

    private void makesABondInThePairsOrder(Recording reply) {
        interfacesOfThePair();
        replay("GET " + LAN + "interface/vpcpair_serial_number", reply);
        replay(
                "GET " + LAN + "interface",
                Recording.named("dcnm_intf_have_all_payloads.json", "eth_1_1_access_payload"));
        Uplink bond = new Uplink(List.of(new SwitchPort(LEAF1, "e1/1"), new SwitchPort(LEAF2, "e1/1")));

        new InterfaceWriter(client, fence, SwitchInventory.read(client))
                .write(List.of(new Port(bond, Map.of("web", new VlanId(2)), null, Port.Lacp.REQUIRED, false)));

        assertThat(bodyOfWrite(0).at("/interfaces/0/serialNumber"))
                .isEqualTo(reply.body().path("vpc_pair_sn"));
    }
}
