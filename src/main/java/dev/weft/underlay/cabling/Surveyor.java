package dev.weft.underlay.cabling;

import static java.util.stream.Collectors.toSet;

import dev.weft.api.Problem;
import dev.weft.api.Refusal;
import dev.weft.device.DeviceUnavailable;
import dev.weft.device.Fence;
import dev.weft.fabric.Drivers;
import dev.weft.fabric.Jack;
import dev.weft.fabric.Survey;
import dev.weft.fabric.Survey.Sighting;
import dev.weft.infiniband.Infiniband;
import dev.weft.infiniband.Topology;
import dev.weft.sync.Progress;
import dev.weft.sync.SyncRequest;
import dev.weft.sync.SyncTarget;
import dev.weft.underlay.Design;
import dev.weft.underlay.Plans;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The reading of cables, as a target of syncs. It writes to no device. */
@Component
class Surveyor implements SyncTarget {
    static final String NAME = "cabling";

    private final Validations validations;
    private final Plans plans;
    private final Drivers drivers;
    private final Infiniband infiniband;
    private final Optional<NetqTopology> netq;

    Surveyor(
            Validations validations, Plans plans, Drivers drivers, Infiniband infiniband, Optional<NetqTopology> netq) {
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

    /** Refuses a source that the site lacks, or that cannot see such a fabric. */
    Supplier<Survey> reader(Validation.Source source, Design.Kind kind) {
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

    private static Survey cablesOf(Topology topology) {
        Function<Topology.End, Jack> jack = topology.naming(Jack::new);
        return new Survey(
                Stream.concat(
                                topology.trunks().stream()
                                        .map(trunk -> new Sighting(jack.apply(trunk.one()), jack.apply(trunk.other()))),
                                topology.hostPorts().stream()
                                        .map(host -> new Sighting(
                                                jack.apply(host.leaf()),
                                                new Jack(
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
                                                .blueprint()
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
