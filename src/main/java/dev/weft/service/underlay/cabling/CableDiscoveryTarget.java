package dev.weft.service.underlay.cabling;

import static java.util.stream.Collectors.toSet;

import dev.weft.core.sync.Progress;
import dev.weft.core.sync.SyncRequest;
import dev.weft.core.sync.SyncTarget;
import dev.weft.domain.ethernet.CableMonitor;
import dev.weft.domain.ethernet.CableSurvey;
import dev.weft.domain.ethernet.CableSurvey.ObservedCable;
import dev.weft.domain.ethernet.FabricDrivers;
import dev.weft.domain.infiniband.InfinibandService;
import dev.weft.domain.infiniband.Topology;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fence;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.service.underlay.Design;
import dev.weft.service.underlay.Plans;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Discovers a fabric's cables as a reconciliation target. It only reads, and writes to no device. */
@Component
class CableDiscoveryTarget implements SyncTarget {
    static final String NAME = "cabling";

    private final Validations validations;
    private final Plans plans;
    private final FabricDrivers drivers;
    private final InfinibandService infiniband;
    private final Optional<CableMonitor> netq;

    CableDiscoveryTarget(
            Validations validations,
            Plans plans,
            FabricDrivers drivers,
            InfinibandService infiniband,
            Optional<CableMonitor> netq) {
        this.validations = validations;
        this.plans = plans;
        this.drivers = drivers;
        this.infiniband = infiniband;
        this.netq = netq;
    }

    @Override
    public String name() {
        return NAME;
    }

    /**
     * Returns the reader for a source. Refuses a source that the site does not have, or that cannot see this kind of
     * fabric.
     */
    Supplier<CableSurvey> reader(Validation.Source source, Design.Kind kind) {
        if ((source == Validation.Source.UFM) != (kind == Design.Kind.INFINIBAND)) {
            throw new Refusal(
                    Problem.UNSUPPORTED, "source", source + " does not show the cables of this plan's fabric, " + kind);
        }
        return switch (source) {
            case LLDP -> drivers.required(kind.ethernet().orElseThrow())::survey;
            case NETQ ->
                netq.orElseThrow(() -> new Refusal(Problem.NOT_CONFIGURED, "source", "weft.netq-api.url is not set"))
                        ::survey;
            case UFM -> {
                if (!infiniband.isConfigured()) {
                    throw new Refusal(Problem.NOT_CONFIGURED, "source", "The site has no UFM; set weft.ufm.url");
                }
                yield () -> cablesOf(infiniband.topology());
            }
        };
    }

    private static CableSurvey cablesOf(Topology topology) {
        Function<Topology.End, CableEndpoint> endpoint = topology.naming(CableEndpoint::new);
        return new CableSurvey(
                Stream.concat(
                                topology.trunks().stream()
                                        .map(trunk -> new ObservedCable(
                                                endpoint.apply(trunk.one()), endpoint.apply(trunk.other()))),
                                topology.hostPorts().stream()
                                        .map(host -> new ObservedCable(
                                                endpoint.apply(host.leaf()),
                                                new CableEndpoint(
                                                        host.description().replaceFirst(" .*", ""),
                                                        host.guid().toString()))))
                        .toList(),
                topology.switches().stream().map(Topology.Switch::name).collect(toSet()),
                true);
    }

    @Override
    public Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence) {
        return SyncRequest.answer(requests, request -> {
            Validation validation = validations.get(request.subject());
            try {
                validations.store(
                        validation.id(),
                        reader(
                                        validation.source(),
                                        plans.get(validation.planId())
                                                .layout()
                                                .design()
                                                .fabric())
                                .get());
                return new Progress.Done();
            } catch (DeviceUnavailable fault) {
                return new Progress.Faulted(String.valueOf(fault.getMessage()));
            }
        });
    }

    @Override
    public Map<SyncRequest, Progress> readBack(List<SyncRequest> requests) {
        return SyncRequest.answer(requests, request -> new Progress.MoreToSend());
    }
}
