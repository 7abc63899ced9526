package dev.weft.testing;

/** Peers VPCs, as the portal does for their owners. */
public final class Peers {
    private Peers() {}

    public static Reply ask(Api caller, StartedOperation own, StartedOperation other) {
        return caller.post(
                "peerings",
                "{'vpcId': '%s', 'peerVpcId': '%s', 'peerTenant': '%s'}",
                own.resourceId(),
                other.resourceId(),
                other.vpc().text("/tenant"));
    }

    public static Reply consent(Api caller, StartedOperation request) {
        return caller.post(pathOf(request) + "/consent", "");
    }

    public static String pathOf(StartedOperation request) {
        return "peerings/" + request.resourceId();
    }

    public static StartedOperation peer(StartedOperation own, StartedOperation other) {
        StartedOperation request = ask(own.caller(), own, other).accepted();
        consent(other.caller(), request).expect(200);
        return request.succeeds();
    }

    public static String subnet(String cidr) {
        return "{'name': '%s', 'cidr': '%s'}".formatted(TestTenant.unique("net"), cidr);
    }
}
