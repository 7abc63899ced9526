package dev.weft.service.underlay.sheet;

import static java.util.stream.Collectors.toMap;

import dev.weft.platform.http.Csv;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.service.underlay.FabricLayout;
import dev.weft.service.underlay.FabricLayout.Cable;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes a plan as CSV with one row for each cable, in the form that {@link SheetCheck} reads. */
public final class CablingSheet {
    private final Map<String, FabricLayout.Router> routers;
    private final Map<CableEndpoint, FabricLayout.Link> links;
    private final Map<CableEndpoint, FabricLayout.Attachment> servers;

    private CablingSheet(FabricLayout plan) {
        routers = plan.switches().stream().collect(toMap(FabricLayout.Router::name, router -> router));
        links = plan.links().stream()
                .collect(toMap(link -> new CableEndpoint(link.spine(), link.spinePort()), link -> link));
        servers = plan.servers().stream().collect(toMap(it -> new CableEndpoint(it.server(), it.port()), it -> it));
    }

    public static String of(FabricLayout plan) {
        CablingSheet sheet = new CablingSheet(plan);
        return Csv.write(
                Stream.of(Column.values()).map(Column::heading).toList(),
                plan.cables().stream()
                        .map(cable -> cable.toServer() ? sheet.ofServer(cable) : sheet.ofTrunk(cable))
                        .map(cells -> Stream.of(Column.values())
                                .map(column -> cells.getOrDefault(column, "").toString())
                                .toList()));
    }

    private Map<Column, Object> ofTrunk(Cable cable) {
        Map<Column, Object> cells = new EnumMap<>(Column.class);
        put(cells, End.SPINE, cable.upper());
        put(cells, End.LEAF, cable.lower());
        FabricLayout.Link link = links.get(cable.upper());
        if (link != null) {
            cells.put(Column.SPINE_ADDRESS, link.spineAddress());
            cells.put(Column.LEAF_ADDRESS, link.leafAddress());
        }
        return cells;
    }

    private Map<Column, Object> ofServer(Cable cable) {
        Map<Column, Object> cells = new EnumMap<>(Column.class);
        put(cells, End.LEAF, cable.upper());
        cells.put(Column.SERVER, cable.lower().device());
        cells.put(Column.SERVER_PORT, cable.lower().port());
        FabricLayout.Attachment server = servers.get(cable.lower());
        if (server != null) {
            cells.put(Column.SERVER_ADDRESS, server.address());
            cells.put(server.vlan() == null ? Column.LEAF_ADDRESS : Column.GATEWAY, server.leafAddress());
            Optional.ofNullable(server.vlan()).ifPresent(vlan -> cells.put(Column.VLAN, vlan));
        }
        return cells;
    }

    private void put(Map<Column, Object> cells, End end, CableEndpoint endpoint) {
        cells.put(end.device, endpoint.device());
        cells.put(end.port, endpoint.port());
        FabricLayout.Router router = routers.get(endpoint.device());
        if (router != null) {
            cells.put(end.asn, router.asn());
            cells.put(end.loopback, router.loopback());
        }
    }
}
