package dev.weft.driver.ufm;

import static dev.weft.driver.ufm.UfmClient.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.infiniband.Topology;
import dev.weft.platform.net.Guid;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Joins UFM's lists of switches, ports and links. */
final class UfmTopology {
    /** UFM's own SDK pages links with a size like this, to avoid a fault in the unpaged call. */
    private static final int LINKS_IN_A_PAGE = 1_000_000;

    private UfmTopology() {}

    static List<JsonNode> links(UfmClient client) {
        JsonNode page = client.get("resources/links", "page_number=1&rpp=" + LINKS_IN_A_PAGE);
        return JSON.list(page.isArray() ? page : page.path("data"), "the list of links");
    }

    /** Whether a link names a host's end by the port's GUID or the system's is unconfirmed, so both are looked for. */
    static Topology of(List<JsonNode> systems, List<JsonNode> ports, List<JsonNode> links) {
        Map<Guid, Topology.Switch> switches = new LinkedHashMap<>();
        for (JsonNode system : systems) {
            Guid guid = guid(system, "guid");
            switches.put(
                    guid, new Topology.Switch(guid, system.path("system_name").asText(guid.toString())));
        }
        if (switches.isEmpty()) {
            throw JSON.malformed("it lists no switch");
        }
        Map<Topology.End, JsonNode> hostEnds = new HashMap<>();
        Map<Topology.End, List<JsonNode>> bySystem = new HashMap<>();
        for (JsonNode port : ports) {
            if (!port.path("node_description").asText().equals(Topology.AGGREGATION_NODE)) {
                int number = port.path("number").asInt(1);
                hostEnds.put(new Topology.End(guid(port, "guid"), number), port);
                bySystem.computeIfAbsent(new Topology.End(guid(port, "systemID"), number), end -> new ArrayList<>())
                        .add(port);
            }
        }
        bySystem.forEach((end, own) ->
                own.stream().filter(port -> own.size() == 1).forEach(port -> hostEnds.putIfAbsent(end, port)));
        Set<Topology.HostPort> hosts = new LinkedHashSet<>();
        Set<Topology.Trunk> trunks = new LinkedHashSet<>();
        for (JsonNode link : links) {
            Topology.End source = end(link, "source");
            Topology.End destination = end(link, "destination");
            Topology.End near = switches.containsKey(source.device()) ? source : destination;
            Topology.End far = near.equals(source) ? destination : source;
            JsonNode host = hostEnds.get(far);
            if (switches.containsKey(far.device())) {
                trunks.add(Topology.Trunk.between(near, far));
            } else if (host != null && switches.containsKey(near.device())) {
                // UFM may give all of a host's adapters the same system ID, so a first port's own GUID identifies its
                // adapter.
                Guid adapter = guid(host, far.port() == 1 ? "guid" : "systemID");
                hosts.add(new Topology.HostPort(
                        guid(host, "guid"),
                        adapter,
                        host.path("node_description").asText(""),
                        near));
            }
        }
        return new Topology(List.copyOf(switches.values()), List.copyOf(hosts), List.copyOf(trunks));
    }

    private static Topology.End end(JsonNode link, String side) {
        return new Topology.End(guid(link, side + "_guid"), Integer.parseInt(JSON.present(link, side + "_port")));
    }

    private static Guid guid(JsonNode parent, String field) {
        return Guid.of(JSON.present(parent, field));
    }
}
