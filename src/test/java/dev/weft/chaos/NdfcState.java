package dev.weft.chaos;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The simulated NDFC's VRFs and networks, with their attachments. */
record NdfcState(JsonNode fabric) implements FabricState {
    private static final Pattern HANDOFF = Pattern.compile("(DOT1Q_ID|IP_MASK)\\W+([0-9.]+)");
    private static final Pattern ACL_PORT = Pattern.compile("permit .* eq (\\S+)");
    private static final Pattern IMPORT =
            Pattern.compile("prefix-list weft-[0-9]+-from-([\\w-]+) seq [0-9]+ permit (\\S+)");

    @Override
    public Set<String> vrfs() {
        return fabric.path("vrfs").propertyStream().map(Map.Entry::getKey).collect(toSet());
    }

    @Override
    public List<Network> networks() {
        List<Network> networks = new ArrayList<>();
        fabric.path("networks")
                .forEachEntry((name, network) -> network.path("switches")
                        .forEach(attachment -> networks.add(new Network(
                                name,
                                network.at("/config/vrfName").asText(),
                                network.path("vni").asInt(),
                                network.at("/config/gatewayIpAddress").asText(),
                                ACL_PORT.matcher(attachment
                                                .path("freeformConfig")
                                                .asText())
                                        .results()
                                        .map(port -> port.group(1))
                                        .collect(toSet())))));
        return networks;
    }

    @Override
    public List<Claim> claims() {
        List<Claim> claims = new ArrayList<>();
        Map.of("vrfs", "/config/vrfVlanId", "networks", "/config/vlanId")
                .forEach((table, vlan) -> fabric.path(table).forEachEntry((name, item) -> {
                    claims.add(new Claim("VNI " + item.path("vni"), name));
                    claims.add(new Claim("VLAN " + item.at(vlan).asInt(), name));
                    item.path("switches")
                            .forEachEntry((leaf, link) -> HANDOFF.matcher(
                                            link.path("extensionValues").asText())
                                    .results()
                                    .forEach(value -> claims.add(
                                            new Claim(value.group(1) + " " + value.group(2) + " on " + leaf, name))));
                }));
        return claims;
    }

    @Override
    public List<Import> imports() {
        return fabric.path("vrfs")
                .propertyStream()
                .flatMap(vrf -> IMPORT.matcher(vrf.getValue().toString())
                        .results()
                        .map(line -> new Import(vrf.getKey(), line.group(1), line.group(2))))
                .toList();
    }

    @Override
    public List<String> looseEnds() {
        Stream<String> unattached = fabric.path("networks")
                .propertyStream()
                .filter(network -> network.getValue().path("switches").isEmpty())
                // A pre-created network's spare segment has no gateway, and is on no switch until it is used.
                .filter(network -> !network.getValue()
                        .at("/config/gatewayIpAddress")
                        .asText()
                        .isEmpty())
                .map(network -> network.getKey() + " is on no switch");
        return Stream.of(
                        fabric.findValuesAsText("state").stream().filter(state -> !state.equals("DEPLOYED")),
                        fabric.path("leftovers").valueStream().map(JsonNode::toString),
                        unattached)
                .flatMap(some -> some)
                .toList();
    }
}
