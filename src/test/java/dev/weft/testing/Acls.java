package dev.weft.testing;

import static java.util.stream.Collectors.joining;

import dev.weft.sandbox.Sandbox;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** ACLs of a chosen size, as JSON. */
public final class Acls {
    private Acls() {}

    public static String allow(String protocol, Object ports) {
        return "{'action': 'ALLOW', 'protocol': '%s', 'source': '10.0.0.0/8', 'ports': '%s'}"
                .formatted(protocol, ports);
    }

    public static String of(int rules, IntFunction<String> rule) {
        return IntStream.range(0, rules).mapToObj(rule).collect(joining(", ", "[", "]"));
    }

    /** Returns an ACL with this many rules, each for a different port. */
    public static String of(int rules, String protocol) {
        return of(rules, n -> allow(protocol, 20_000 + n));
    }

    /** The subnet 10.0.n.0/24. */
    public static String subnet(int n, String acl) {
        return "{'name': 's%d', 'cidr': '10.0.%d.0/24', 'acl': %s}".formatted(n, n, acl);
    }

    public static Reply put(StartedOperation vpc, int subnet, String acl) {
        return vpc.caller().put(vpc.subnetPath(subnet) + "/acl", acl);
    }

    /**
     * Writes an ACL into every subnet of a VPC directly in the database, as a release without limits would have stored
     * it.
     *
     * @param column acl, or next_acl for one that is yet to be applied
     */
    public static void store(Sandbox sandbox, StartedOperation vpc, String column, String acl) {
        sandbox.context()
                .getBean(JdbcClient.class)
                .sql("UPDATE subnet SET " + column + " = ?::jsonb WHERE vpc_id = ?::uuid")
                .params(acl.replace('\'', '"'), vpc.resourceId())
                .update();
    }
}
