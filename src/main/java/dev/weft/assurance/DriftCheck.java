package dev.weft.assurance;

import static java.util.stream.Collectors.toSet;

import dev.weft.fabric.Change;
import dev.weft.fabric.Fabric;
import dev.weft.fabric.FabricObject;
import dev.weft.fabric.Goal;
import dev.weft.fabric.Observed;
import dev.weft.fabric.Plan;
import dev.weft.fabric.SwitchName;
import dev.weft.fabric.Uplink;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** Takes the path that a sync takes, up to the diff, for every VPC and server that no flow is changing. */
record DriftCheck(Owners owners, Readings.Ethernet reading, Notes notes) {
    void run() {
        Function<Goal, Plan> diff = Plan.against(reading.seen(), reading.throughController());
        Set<SwitchName> unread = reading.all(FabricObject.Hold.class)
                .flatMap(hold -> Stream.ofNullable(hold.leaf()))
                .collect(toSet());
        Set<Object> noted = new HashSet<>();

        tenantsBySubject()
                .forEach((subject, tenant) -> owners.goalOf(subject)
                        .map(diff)
                        .ifPresent(plan -> plan.changes().stream()
                                .filter(change ->
                                        Collections.disjoint(change.object().leaves(), unread) && isDrift(change))
                                .filter(change -> noted.add(change.object().key()))
                                .forEach(change -> notes.found(
                                        Finding.Kind.DRIFT,
                                        owners.deviceOf(change.object()),
                                        change.object().key(),
                                        change.summary()
                                                + (change.actual() == null || change.isRemoval()
                                                        ? ""
                                                        : "; it has "
                                                                + change.actual()
                                                                        .object()
                                                                        .details() + ", and is "
                                                                + change.actual()
                                                                        .vendorState()),
                                        subject,
                                        tenant))));
        if (owners.fabric == Fabric.BACKEND) {
            checkTuning();
        }
    }

    /** VPCs come first, so that a server is left with only what is its own. */
    private Map<UUID, String> tenantsBySubject() {
        Map<UUID, String> subjects = new LinkedHashMap<>();
        Set<Uplink> read = reading.ports().keySet();
        owners.intent.vpcs().values().stream()
                .filter(vpc -> !owners.isChanging(vpc))
                .forEach(vpc -> subjects.put(vpc.id(), vpc.tenant()));
        owners.intent
                .settledServers()
                .filter(server -> server.vpcId() != null && subjects.containsKey(server.vpcId()))
                .filter(server -> owners.fabric != Fabric.FRONTEND
                        || read.contains(owners.intent.hardwareOf(server).uplink()))
                .toList()
                .forEach(server -> subjects.put(server.id(), server.tenant()));
        return subjects;
    }

    /** A port is unsettled whenever a network that it shares with its neighbours is being deployed for one of them. */
    private static boolean isDrift(Change change) {
        Observed actual = change.actual();
        return !(change.wanted() instanceof FabricObject.Port)
                || actual == null
                || !actual.object().equals(change.wanted());
    }

    /** Tuning disrupts a whole switch, so it is left to an admin. */
    private void checkTuning() {
        Set<SwitchName> used = owners.intent.links().stream()
                .filter(link -> link.fabric() == Fabric.BACKEND && link.wanted())
                .map(link -> link.port().leaf())
                .collect(toSet());
        reading.all(FabricObject.Tuning.class)
                .filter(tuning ->
                        used.contains(tuning.leaf()) && !tuning.equals(FabricObject.Tuning.forRoce(tuning.leaf())))
                .forEach(tuning -> notes.found(
                        Finding.Kind.DRIFT,
                        tuning.leaf().value(),
                        tuning.key(),
                        tuning.key() + " is not set up for RoCE (" + tuning.details() + ")",
                        null));
    }
}
