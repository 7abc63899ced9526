package dev.weft.testing;

import dev.weft.platform.net.Hostlist;
import java.util.List;
import java.util.stream.IntStream;

/** Acts as a cluster's scheduler, and reports its jobs to Weft. */
public record Scheduler(TestTenant tenant, String clusterId, Api api, List<String> nodes) {
    public static Scheduler ofNewCluster(TestTenant tenant, int size, String moreFields) {
        String id = tenant.cluster(tenant.clusterVpc(), size, moreFields)
                .accepted()
                .succeeds()
                .resourceId();
        return new Scheduler(
                tenant,
                id,
                tenant.portal().signIn("{'subject': 'slurm', 'roles': ['scheduler'], 'tenant': '%s'}", tenant.name()),
                tenant.portal().get("clusters/" + id).each("/nodes", "/node").stream()
                        .sorted()
                        .toList());
    }

    public String path() {
        return "clusters/" + clusterId + "/jobs";
    }

    /** Returns the cluster's nodes at these indexes, as a host list. */
    public String on(int... places) {
        return Hostlist.of(IntStream.of(places).mapToObj(nodes::get).toList());
    }

    public Reply start(String job, String hosts) {
        return api.put(path() + "/" + job, "{'nodes': '%s'}", hosts);
    }

    public Reply start(String job, String hosts, String run) {
        return api.put(path() + "/" + job, "{'nodes': '%s', 'run': '%s'}", hosts, run);
    }

    public Reply end(String jobAndQuery) {
        return api.delete(path() + "/" + jobAndQuery);
    }

    public Reply job(String job) {
        return api.get(path() + "/" + job).expect(200);
    }

    /** Returns each running job as its ID, a space and its nodes. */
    public List<String> running() {
        return api.get(path()).expect(200).list("/items").stream()
                .map(job -> job.path("jobId").asText() + " " + job.path("nodes").asText())
                .toList();
    }
}
