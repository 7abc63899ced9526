package dev.weft.fabric.apstra;

import static dev.weft.fabric.apstra.ApstraClient.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.device.Batch;
import dev.weft.fabric.SwitchName;
import dev.weft.fabric.SwitchPort;
import dev.weft.net.Asn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The blueprint's switches and ports. Unconfirmed: the queries are put together from the names that Juniper's SDK uses. */
final class Graph {
    private static final String PORTS =
            "node('system',role='leaf',name='system').out('hosted_interfaces').node('interface',if_type='ethernet',name='port')";
    private static final String PAIRS =
            "node('redundancy_group',name='pair').out('composed_of_systems').node('system',name='system')";
    private static final String BONDS =
            "node('interface',if_type='port_channel',name='bond').out('composed_of').node('interface',if_type='port_channel').out('composed_of').node('interface',name='port')";
    private static final String ASNS =
            "node('domain',name='asn').out('composed_of_systems').node('system',name='system')";

    /** A leaf's own ID, or its pair's: a network is bound to one or the other. */
    private final Map<SwitchName, String> bindingIds = new HashMap<>();

    private final Map<String, SwitchPort> ports = new HashMap<>();
    private final Map<SwitchPort, String> points = new HashMap<>();
    private final Map<String, List<SwitchPort>> members = new HashMap<>();
    private final Map<String, Asn> asns = new HashMap<>();

    Graph(ApstraClient client) {
        for (JsonNode row : client.query(PORTS)) {
            SwitchPort port = new SwitchPort(label(row), JSON.present(row.path("port"), "if_name"));
            bindingIds.put(port.leaf(), id(row, "system"));
            ports.put(id(row, "port"), port);
            points.put(port, id(row, "port"));
        }
        client.query(PAIRS).forEach(row -> bindingIds.put(label(row), id(row, "pair")));
        client.query(BONDS).forEach(row -> port(id(row, "port")).ifPresent(port -> points.put(port, id(row, "bond"))));
        client.query(ASNS).stream()
                .filter(row -> row.path("asn").hasNonNull("domain_id"))
                .forEach(row -> asns.put(
                        id(row, "system"), Asn.of(row.at("/asn/domain_id").asText())));
        points.forEach((port, point) ->
                members.computeIfAbsent(point, it -> new ArrayList<>()).add(port));
    }

    private static String id(JsonNode row, String name) {
        return JSON.present(row.path(name), "id");
    }

    private static SwitchName label(JsonNode row) {
        return new SwitchName(JSON.present(row.path("system"), "label"));
    }

    String bindingOf(SwitchName leaf) {
        return Optional.ofNullable(bindingIds.get(leaf))
                .orElseThrow(() -> new Batch.TurnedDown(false, "the blueprint has no leaf named " + leaf));
    }

    Stream<SwitchName> leavesOf(String bindingId) {
        return bindingIds.entrySet().stream()
                .filter(entry -> entry.getValue().equals(bindingId))
                .map(Map.Entry::getKey);
    }

    Optional<SwitchPort> port(String id) {
        return Optional.ofNullable(ports.get(id));
    }

    /** Where a template is applied for this port: its bond, or else itself. */
    Optional<String> pointOf(SwitchPort port) {
        return Optional.ofNullable(points.get(port));
    }

    List<SwitchPort> portsAt(String point) {
        return members.getOrDefault(point, List.of());
    }

    Optional<Asn> asnOf(String systemId) {
        return Optional.ofNullable(asns.get(systemId));
    }
}
