package dev.weft.testing;

/** Peers VPCs, as the portal does for their owners. */
public final class Peers {
    private Peers() {}

    public static Reply ask(Api caller, Started own, Started other) {
        return caller.post(
                "peerings",
                "{'vpcId': '%s', 'peerVpcId': '%s', 'peerTenant': '%s'}",
                own.resourceId(),
                other.resourceId(),
                other.vpc().text("/tenant"));
    }

    public static Reply consent(Api caller, Started request) {
        return caller.post(pathOf(request) + "/consent", "");
    }

    public static String pathOf(Started request) {
        return "peerings/" + request.resourceId();
    }

    public static Started peer(Started own, Started other) {
        Started request = ask(own.caller(), own, other).accepted();
        consent(other.caller(), request).expect(200);
        return request.succeeds();
    }

    public static String subnet(String cidr) {
        return "{'name': '%s', 'cidr': '%s'}".formatted(Customer.unique("net"), cidr);
    }
}
