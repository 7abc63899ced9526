package dev.weft.service.underlay.cabling;

import dev.weft.core.inventory.Node;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.SwitchPort;
import dev.weft.service.underlay.FabricLayout;
import dev.weft.service.underlay.FabricLayout.Cable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cables that a fabric should have. It also resolves the names that a source reports to the names in the plan. */
final class ExpectedCabling {
    private static final Pattern INFINIBAND_NAME = Pattern.compile("(?i)MF0;([^:]+):.*");

    private final Map<String, String> devices = new HashMap<>();
    private final Map<String, CableEndpoint> byHardwareAddress = new HashMap<>();
    private final Map<String, CableEndpoint> jacks = new HashMap<>();
    private final Map<CableEndpoint, Cable> cableAt = new HashMap<>();
    private final Map<String, List<Cable>> ofServer;
    final List<String> switches;
    final List<Cable> cables;

    /** A node that is not in the plan is expected on the ports that the inventory lists for it. */
    ExpectedCabling(FabricLayout plan, List<Node> nodes) {
        switches = Stream.concat(plan.design().spineNames().stream(), plan.design().leafNames().stream())
                .toList();
        ofServer = new HashMap<>(plan.cablesByServer());
        cables = new ArrayList<>(plan.cables());
        cables.forEach(this::index);
        Stream.of(switches.stream(), ofServer.keySet().stream(), nodes.stream().map(Node::name))
                .flatMap(names -> names)
                .forEach(name -> devices.put(lower(name), name));
        Set<String> own = Set.copyOf(switches);
        for (Node node : nodes) {
            List<SwitchPort> ports = plan.design()
                    .fabric()
                    .ethernet()
                    .map(node.hardware()::portsOn)
                    .orElse(List.of());
            List<Cable> its = ofServer.computeIfAbsent(
                    node.name(),
                    name -> IntStream.range(0, ports.size())
                            .mapToObj(i -> new Cable(
                                    CableEndpoint.of(ports.get(i)),
                                    new CableEndpoint(name, "port" + (i + 1)),
                                    true,
                                    null))
                            .toList());
            its.stream()
                    .filter(cable -> own.contains(cable.upper().device()) && !cableAt.containsKey(cable.upper()))
                    .forEach(cable -> {
                        cables.add(cable);
                        index(cable);
                    });
            List<?> addresses =
                    switch (plan.design().fabric()) {
                        case FRONTEND -> node.hardware().frontendMacs();
                        case INFINIBAND -> node.hardware().guids();
                        default -> List.of();
                    };
            IntStream.range(0, Math.min(addresses.size(), its.size()))
                    .forEach(i -> byHardwareAddress.put(
                            digits(addresses.get(i).toString()), its.get(i).lower()));
        }
    }

    private void index(Cable cable) {
        for (CableEndpoint end : List.of(cable.upper(), cable.lower())) {
            cableAt.put(end, cable);
            jacks.put(lower(end.toString()), end);
        }
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    private static String digits(String address) {
        return lower(address).replaceFirst("^(mac:|0x)", "").replaceAll("[:.-]", "");
    }

    /** Resolves a reported device name, ignoring its case and its DNS domain. An unknown name is returned unchanged. */
    String device(String heard) {
        String name = lower(INFINIBAND_NAME.matcher(heard).replaceFirst("$1"));
        return devices.getOrDefault(name, devices.getOrDefault(name.replaceFirst("\\..*", ""), heard));
    }

    boolean knows(String device) {
        return devices.containsKey(lower(device));
    }

    CableEndpoint endpoint(CableEndpoint heard) {
        CableEndpoint named = CableEndpoint.of(new SwitchPort(new SwitchName(device(heard.device())), heard.port()));
        return byHardwareAddress.getOrDefault(digits(heard.port()), jacks.getOrDefault(lower(named.toString()), named));
    }

    Optional<Cable> at(CableEndpoint end) {
        return Optional.ofNullable(cableAt.get(end));
    }

    List<Cable> of(String server) {
        return ofServer.getOrDefault(server, List.of()).stream()
                .filter(cable -> cable.equals(cableAt.get(cable.upper())))
                .toList();
    }
}
