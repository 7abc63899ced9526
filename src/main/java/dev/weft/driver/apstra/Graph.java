package dev.weft.driver.apstra;

import static dev.weft.driver.apstra.ApstraClient.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.platform.device.Batch;
import dev.weft.platform.net.Asn;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.SwitchPort;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The blueprint's switches and ports. An application point is the interface on which a template is applied. */
final class Graph {
    private static final String PORTS =
            "node('system',system_type='switch',name='system').out('hosted_interfaces').node('interface',if_type='ethernet',name='port')";
    private static final String PAIRS =
            "node('redundancy_group',name='pair').out('composed_of_systems').node('system',name='system')";
    private static final String LAGS =
            "node('interface',if_type='port_channel',name='lag').out('composed_of').node('interface',name='member')";
    private static final String ASNS =
            "node('domain',domain_type='autonomous_system',name='asn').out('composed_of_systems').node('system',name='system')";
    private static final String TEMPLATES =
            "node('interface',name='point').out('ep_member_of').node('ep_group').in_('ep_affected_by').node('ep_application_instance').out('ep_top_level').node('ep_endpoint_policy',visible=True,name='template')";

    private final Map<SwitchName, String> leafIds = new HashMap<>();
    private final Map<String, SwitchName> serials = new HashMap<>();
    private final Map<String, String> pairIds = new HashMap<>();
    private final Map<SwitchPort, String> points = new HashMap<>();
    private final Map<String, List<SwitchPort>> members = new HashMap<>();
    private final Map<String, Asn> asns = new HashMap<>();

    Graph(ApstraClient client) {
        Map<String, String> lags = new HashMap<>();
        client.query(LAGS).forEach(row -> lags.put(id(row, "member"), id(row, "lag")));
        for (JsonNode row : client.query(PORTS)) {
            SwitchName system = new SwitchName(JSON.present(row.path("system"), "label"));
            if (JSON.present(row.path("system"), "role").equals("leaf")) {
                leafIds.put(system, id(row, "system"));
            }
            if (row.path("system").hasNonNull("system_id")) {
                serials.put(row.at("/system/system_id").asText(), system);
            }
            // A port has no name until its switch has an interface map, as while a rack is being added.
            if (row.path("port").hasNonNull("if_name")) {
                SwitchPort port = new SwitchPort(system, JSON.present(row.path("port"), "if_name"));
                // A bond across a leaf pair is a LAG made of each leaf's LAG. Templates go on the outermost LAG.
                Stream.iterate(id(row, "port"), point -> lags.getOrDefault(point, point))
                        .limit(3)
                        .distinct()
                        .forEach(point -> {
                            members.computeIfAbsent(point, it -> new ArrayList<>())
                                    .add(port);
                            points.put(port, point);
                        });
            }
        }
        client.query(PAIRS).forEach(row -> pairIds.put(id(row, "system"), id(row, "pair")));
        client.query(ASNS).stream()
                .filter(row -> row.path("asn").hasNonNull("domain_id"))
                .forEach(row -> asns.put(
                        id(row, "system"), Asn.of(row.at("/asn/domain_id").asText())));
    }

    /** The IDs of the templates on each application point that has any. */
    static Map<String, Set<String>> appliedTemplates(ApstraClient client) {
        Map<String, Set<String>> applied = new HashMap<>();
        client.query(TEMPLATES)
                .forEach(row -> applied.computeIfAbsent(id(row, "point"), point -> new HashSet<>())
                        .add(id(row, "template")));
        return applied;
    }

    private static String id(JsonNode row, String name) {
        return JSON.present(row.path(name), "id");
    }

    Set<SwitchName> leaves() {
        return leafIds.keySet();
    }

    Optional<SwitchName> switchWithSerial(String serial) {
        return Optional.ofNullable(serials.get(serial));
    }

    String systemOf(SwitchName leaf) {
        return Optional.ofNullable(leafIds.get(leaf))
                .orElseThrow(() -> new Batch.RejectedCall(false, "the blueprint has no leaf named " + leaf));
    }

    /** A network is bound to a leaf's pair if it has one, and otherwise to the leaf. */
    String bindingOf(SwitchName leaf) {
        return bindingOfSystem(systemOf(leaf));
    }

    String bindingOfSystem(String systemId) {
        return pairIds.getOrDefault(systemId, systemId);
    }

    /** Whether a network can be bound to this ID: that of a leaf pair, or of a leaf that is in none. */
    boolean isBinding(String id) {
        return pairIds.containsValue(id) || (leafIds.containsValue(id) && !pairIds.containsKey(id));
    }

    Stream<SwitchName> leavesOf(String bindingId) {
        return leafIds.keySet().stream()
                .filter(leaf -> bindingOf(leaf).equals(bindingId))
                .sorted(Comparator.comparing(SwitchName::value));
    }

    /** Returns the interface on which templates are applied for this port: its LAG, or else the port itself. */
    Optional<String> pointOf(SwitchPort port) {
        return Optional.ofNullable(points.get(port));
    }

    /** Returns the physical ports of an interface: the port itself, or the members of a LAG. */
    List<SwitchPort> portsAt(String point) {
        return members.getOrDefault(point, List.of());
    }

    /** Returns a LAG's first port, which is the name by which Weft refers to a routed LAG. */
    Optional<SwitchPort> firstPortAt(String point) {
        return portsAt(point).stream()
                .min(Comparator.comparingInt((SwitchPort port) -> port.name().length())
                        .thenComparing(SwitchPort::toString));
    }

    boolean isOn(String point, SwitchName leaf) {
        return portsAt(point).stream().anyMatch(port -> port.leaf().equals(leaf));
    }

    /**
     * Names an application point's ports for a report about this leaf. The ports may be on another switch, or unknown.
     */
    Stream<String> namesAt(String point, SwitchName leaf) {
        return portsAt(point).isEmpty()
                ? Stream.of("interface " + point)
                : portsAt(point).stream().map(port -> nameOf(port, leaf));
    }

    static String nameOf(SwitchPort port, SwitchName leaf) {
        return port.leaf().equals(leaf) ? port.name() : port.name() + " of " + port.leaf();
    }

    Optional<Asn> asnOf(String systemId) {
        return Optional.ofNullable(asns.get(systemId));
    }
}
