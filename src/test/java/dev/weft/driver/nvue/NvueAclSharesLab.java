package dev.weft.driver.nvue;

import static dev.weft.testing.Acls.allow;
import static dev.weft.testing.Acls.put;
import static dev.weft.testing.FrontendQueue.withLease;
import static dev.weft.testing.TestTenant.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.sandbox.Sandbox;
import dev.weft.testing.Acls;
import dev.weft.testing.Api;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.Frontend;
import dev.weft.testing.OnSite;
import dev.weft.testing.SharedSite;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * Tests the limit on a tenant's ACL entries on NVUE. The limit is 2,812 entries, and each port of a range takes one.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@OnSite(SharedSite.NVUE)
class NvueAclSharesLab {
    private Sandbox sandbox;
    private Api site;
    private StartedOperation vpc;

    @BeforeAll
    void start(Sandbox shared) {
        sandbox = shared;
        site = Api.anonymous(sandbox.url());
    }

    @BeforeEach
    void makeAVpc() {
        vpc = TestTenant.of(site).readyVpc(WEB);
    }

    /** Returns how many entries the ACL of the VPC's only subnet takes on a border leaf. */
    private long entriesOf(StartedOperation its) {

        String vlan = its.vpc().text("/subnets/0/backing/vlanId");
        return Frontend.of(site)
                .state()
                .path("switches")
                .valueStream()
                .mapToLong(leaf -> NvueAcl.cost(leaf.at("/acl/weft-vlan" + vlan)))
                .max()
                .orElseThrow();
    }

    @Test
    void twoHundredRulesForAllPortsTakeOneEntryEach() {
        String rule = "{'action': 'ALLOW', 'protocol': 'TCP', 'source': '10.9.0.%d', 'ports': '1-65535'}";

        put(vpc, 0, Acls.of(200, rule::formatted)).accepted().succeeds();

        assertThat(entriesOf(vpc)).isEqualTo(202);
    }

    @Test
    void aWideRangeIsRefusedAtOnceWithTheReason() {
        for (String ports : List.of("1024-65535", "1-12497")) {
            put(vpc, 0, "[" + allow("TCP", 22) + ", " + allow("TCP", ports) + "]")
                    .refused(
                            409, "LIMIT_EXCEEDED", "acl[1]: ", "share is 2812", "each port of a range takes one entry");
        }
        put(vpc, 0, Acls.of(200, n -> allow("TCP", (n + 2) + "-65535"))).refused(409, "LIMIT_EXCEEDED");

        assertThat(entriesOf(vpc)).isZero();
    }

    @Test
    void aTenantThatFillsItsShareLeavesRoomForAnothersServerOnTheSameLeaf() {
        put(vpc, 0, "[" + allow("TCP", "1-2811") + "]").refused(409, "LIMIT_EXCEEDED", "would take 2813 entries");
        put(vpc, 0, "[" + allow("TCP", "1-2810") + "]").accepted().succeeds();
        assertThat(entriesOf(vpc)).isEqualTo(2812);

        TestTenant owner = new TestTenant(vpc.caller(), vpc.vpc().text("/tenant"));
        owner.server(vpc.subnetId(0), "gpu001").succeeds();
        TestTenant neighbour = TestTenant.of(site);
        StartedOperation guarded = neighbour.readyVpc(Acls.subnet(1, "[" + allow("TCP", "8000-8100") + "]"));
        neighbour.server(guarded.subnetId(0), "gpu002").succeeds();

        assertThat(Frontend.of(site)
                        .state()
                        .at("/switches/leaf1/acl")
                        .valueStream()
                        .map(NvueAcl::cost))
                .contains(2812L, 103L);
    }

    @Test
    void aStoredAclOfMillionsOfEntriesIsUndoneAloneAndCanThenBeReplaced() {
        TestTenant neighbour = TestTenant.of(site);
        StartedOperation other = neighbour.readyVpc(WEB);

        List<StartedOperation> batch = withLease(
                sandbox,
                () -> List.of(put(vpc, 0, "[]").accepted(), put(other, 0, "[]").accepted()),
                made -> {
                    Acls.store(sandbox, vpc, "next_acl", Acls.of(200, n -> allow("TCP", (n + 2) + "-65535")));
                    assertThat(AssuranceClient.of(site)
                                    .evidence(neighbour, "ISOLATED")
                                    .list("/violations"))
                            .isEmpty();
                });

        assertThat(batch.get(0).reaches("FAILED").error()).contains("would take 13086902 entries");
        batch.get(1).succeeds();
        assertThat(List.of(entriesOf(vpc), entriesOf(other))).containsExactly(0L, 2L);

        put(vpc, 0, "[" + allow("TCP", "80,443") + "]").accepted().succeeds();
        assertThat(entriesOf(vpc)).isEqualTo(4);
    }
}
