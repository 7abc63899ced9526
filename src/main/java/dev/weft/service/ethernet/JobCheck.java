package dev.weft.service.ethernet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.isolation.CheckResults;
import dev.weft.core.isolation.Fact;
import dev.weft.core.isolation.Finding;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.platform.net.Hostlist;
import dev.weft.platform.net.SwitchPort;
import dev.weft.service.instance.Instance;
import dev.weft.service.job.Job;
import java.util.List;
import java.util.Map;

/** Checks that each rail port of a segmented job has the ACLs of that job's group. */
record JobCheck(FabricOwners owners, FabricReading reading, CheckResults results) {
    void run() {
        if (owners.fabric == Fabric.BACKEND) {
            Map<SwitchPort, FabricObject.RoutedPort> held = reading.routedPorts();
            owners.intent.jobs().stream()
                    .filter(job -> job.segmented() && job.status() == Job.State.READY)
                    .forEach(job -> check(job, held));
        }
    }

    private void check(Job job, Map<SwitchPort, FabricObject.RoutedPort> held) {
        boolean whole = true;
        for (Instance server : job.serversAmong(owners.intent.servers())) {
            whole &= owners.desiredStateOf(server.id()).isPresent();
            for (FabricObject.RoutedPort wanted : railsOf(server)) {
                FabricObject.RoutedPort port = held.get(wanted.port());
                whole &= port != null && port.filter().equals(wanted.filter());
                if (port != null && !port.filter().equals(wanted.filter())) {
                    results.finding(
                            Finding.Kind.OPEN_JOB,
                            owners.deviceOf(port),
                            port.key(),
                            port.key() + " of " + server.node() + " lacks the ACLs of job " + job.jobId() + ", group "
                                    + job.tag(),
                            server.id(),
                            server.tenant());
                }
            }
        }
        if (whole) {
            results.fact(
                    Fact.Kind.JOB,
                    new Fact.Subject(job.tenant(), job.project(), job.clusterId(), null),
                    "Job " + job.jobId() + " exchanges RoCE traffic only among " + Hostlist.of(job.nodes()),
                    "group " + job.tag());
        }
    }

    private List<FabricObject.RoutedPort> railsOf(Instance server) {
        return owners.desiredStateOf(server.id()).stream()
                .flatMap(desiredState -> desiredState.wanted().stream())
                .filter(FabricObject.RoutedPort.class::isInstance)
                .map(FabricObject.RoutedPort.class::cast)
                .toList();
    }
}
