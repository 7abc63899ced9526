package dev.weft.driver.apstra;

import static dev.weft.testing.Acls.put;
import static dev.weft.testing.Acls.subnet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.sandbox.Sandbox;
import dev.weft.testing.Acls;
import dev.weft.testing.Api;
import dev.weft.testing.Frontend;
import dev.weft.testing.OnSite;
import dev.weft.testing.Peers;
import dev.weft.testing.SharedSite;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Tests the limit on a tenant's ACL entries on Apstra. The limit is 384 entries, and a peer's filter repeats a VPC's
 * ACLs and gateways.
 */
@OnSite(SharedSite.APSTRA)
class ApstraAclSharesLab {

    @Test
    void aPeersCopyOfAnAclCountsAgainstTheAclsOwnerWhicheverComesFirst(Sandbox sandbox) {
        Api site = Api.anonymous(sandbox.url());
        StartedOperation guarded = TestTenant.of(site).readyVpc(subnet(1, Acls.of(187, "TCP")));
        StartedOperation other = TestTenant.of(site).readyVpc(TestTenant.DB);
        StartedOperation request = Peers.ask(guarded.caller(), guarded, other).accepted();

        assertThat(Peers.consent(other.caller(), request)
                        .refused(409, "LIMIT_EXCEEDED", "owner of VPC " + guarded.resourceId())
                        .text("/detail"))
                .doesNotContain("would take");

        // The ACL counts twice. The gateway takes five entries, as does each border leaf that the peering adds.
        int most = borderLeavesOf(sandbox, guarded).equals(borderLeavesOf(sandbox, other)) ? 186 : 181;
        put(guarded, 0, Acls.of(most, "TCP")).accepted().succeeds();
        Peers.consent(other.caller(), request).expect(200);
        request.succeeds();
        assertThat(Frontend.of(site).state().toString())
                .containsPattern(
                        "filter weft-" + other.vrf() + " term acl-[0-9-]+ from destination-port " + (19_999 + most));

        put(guarded, 0, Acls.of(most + 1, "TCP")).refused(409, "LIMIT_EXCEEDED", "would take 385 entries", "each peer");
        guarded.caller()
                .post(guarded.vpcPath() + "/subnets", Peers.subnet("10.0.3.0/24"))
                .refused(409, "LIMIT_EXCEEDED", "would take 388 entries");
    }

    private static String borderLeavesOf(Sandbox sandbox, StartedOperation vpc) {
        return sandbox.context()
                .getBean(JdbcClient.class)
                .sql("SELECT backing ->> 'leaves' FROM vpc WHERE id = ?::uuid")
                .param(vpc.resourceId())
                .query(String.class)
                .single();
    }
}
