package dev.weft.server;

import static dev.weft.testing.Customer.WEB;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Api;
import dev.weft.testing.Customer;
import dev.weft.testing.Reply;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.Started;
import dev.weft.testing.WeftProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.env.Environment;

/** Runs {@code serve} as a second instance on the sandbox's database, issuer and fabric. */
class ServeTest extends SandboxTest {
    @TempDir
    static Path directory;

    private static WeftProcess second;
    private static String secondUrl;

    @BeforeAll
    static void serve() throws IOException {
        Environment sandbox = SANDBOX.context().getEnvironment();
        Path settings = Files.writeString(
                directory.resolve("weft.yaml"),
                Stream.of(
                                "weft.database.url",
                                "weft.database.username",
                                "weft.database.password",
                                "weft.oidc.issuer",
                                "weft.frontend.ndfc.url",
                                "weft.ufm.url",
                                "weft.ironic.url",
                                "weft.metal.check-in-url",
                                "weft.sync.lease",
                                "weft.sync.write-timeout",
                                "weft.sync.poll-interval",
                                "server.address")
                        .map(name -> name + ": " + sandbox.getProperty(name) + "\n")
                        .collect(joining()));
        String port = WeftProcess.freePort();
        second = WeftProcess.ofClasses(
                directory,
                "serve",
                "--port",
                port,
                "--config",
                Path.of("deploy/demo-site.yaml").toAbsolutePath().toString(),
                "--config",
                settings.toString());
        secondUrl = second.up(port).url();
    }

    @AfterAll
    static void stop() {
        second.close();
    }

    private Customer throughInstance(int i) {
        return customer.through(i % 2 == 0 ? portal : portal.at(secondUrl));
    }

    @Test
    void thirtyRequestsForTenFreeNetworksGetTenDistinctOnes() {
        while (ADMIN.get("precreated-networks?status=AVAILABLE").list("/items").size() > 10) {
            portal.post("vpcs", customer.body("'source': 'POOL'")).accepted();
        }
        // Tenants of their own, or the lock on a tenant's quota would line the requests up.
        List<Customer> rivals =
                Stream.generate(() -> Customer.of(ANONYMOUS)).limit(30).toList();

        List<Reply> replies = together(
                30, i -> throughInstance(i).portal().post("vpcs", rivals.get(i).body("'source': 'POOL'")));

        Map<Boolean, List<Reply>> won = replies.stream().collect(partitioningBy(reply -> reply.status() == 202));
        assertThat(won.get(true))
                .map(reply -> reply.accepted().vrf())
                .hasSize(10)
                .doesNotHaveDuplicates();
        assertThat(won.get(false)).hasSize(20).allSatisfy(reply -> reply.refused(409, "POOL_EXHAUSTED"));
    }

    @Test
    void bothInstancesBuildVpcsOnOneFabric() {
        int vrfs = frontend().vrfs().size();

        List<Started> vpcs = together(12, i -> throughInstance(i).createVpc(WEB).awaitsApproval());

        assertThat(frontend().vrfs())
                .hasSize(vrfs + 12)
                .containsAll(vpcs.stream().map(Started::vrf).toList());
    }

    @Test
    void serveHasNoSandboxRoute() {
        Api stranger = ANONYMOUS.at(secondUrl);

        stranger.post("/sandbox/token", "{'subject': 'x', 'roles': ['platform-admin']}")
                .expect(403);
        stranger.get("/sandbox/devices/frontend").expect(401);
    }

    @Test
    void serveNamesWhatIsMissingAndExits() {
        WeftProcess bare = WeftProcess.ofClasses(directory, "serve");

        assertThat(bare.exitStatus()).isEqualTo(1);
        assertThat(bare.output())
                .contains("weft.database.url", "weft.oidc.issuer", "weft.site.name")
                .doesNotContain("\tat ");
    }
}
