package dev.weft.server.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.core.sync.SyncSettings;
import dev.weft.platform.settings.BoundSettings;
import dev.weft.platform.settings.Listeners;
import dev.weft.platform.site.SiteFinding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.bind.Binder;

/** Checks which settings stop Weft from starting, and which must not. */
class StrictSettingsTest {
    private static final ExampleSite SITE = ExampleSite.NDFC;

    private static String refusalsOf(String moreYaml, Map<String, Object> variables) throws IOException {
        return SITE.refusals(SITE.text() + "---\n" + moreYaml, variables).stream()
                .map(SiteFinding::toString)
                .collect(joining("\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            weft.snyc.read-only: true           | weft.snyc.read-only: there is no such       | write weft.sync.read-only if
            weft.read-only: true                | weft.read-only: there is no such            | write weft.sync.read-only if
            weft.oidc.require-on-behalf: true   | weft.oidc.require-on-behalf: there is no    | write weft.oidc.require-on-behalf-of if
            weft.database.pasword: x            | weft.database.pasword: there is no such     | write weft.database.password if
            sync.read-only: true                | sync.read-only: there is no such            | write weft.sync.read-only if
            wetf.sync.read-only: true           | wetf.sync.read-only: there is no such       | write weft.sync.read-only if
            server.weft.sync.read-only: true    | server.weft.sync.read-only: there is no     | write weft.sync.read-only if
            weft.sync: read-only                | weft.sync: this is a group                  | below it
            weft.drift:                         | weft.drift: this group has no settings      | remove it
            weft.sync.read-only: ture           | weft.sync.read-only: it must be true or     | Fix
            weft.sync.deadline: -5m             | weft.sync.deadline: it cannot be negative   | Fix
            weft.default-quotas.vpcs: -1        | weft.default-quotas.vpcs: it cannot be      | Fix
            weft.firewall.driver: bigip         | weft.firewall.driver: it must be one of     | manual, f5
            weft.frontend.nvue.username: weft   | weft.frontend.nvue.username: nothing reads  | weft.frontend.driver is nvue
            weft.firewall.f5.username: weft     | weft.firewall.f5.username: nothing reads    | weft.firewall.driver is f5
            weft.backend.nvue.password: x       | weft.backend.nvue.password: nothing reads   | weft.backend.nvue.username is set
            server.address: 0.0.0.0             | server.address: 0.0.0.0 is not a loopback   | weft.tls.certificate-file
            """)
    void aKeyThatWouldBeIgnoredIsRefusedWithItsFix(String line, String problem, String fix) throws IOException {
        assertThat(refusalsOf(line, Map.of())).startsWith(problem).contains(fix).hasLineCount(2);
    }

    @Test
    void otherSpellingsAndTheLibrariesSettingsAreAccepted() throws IOException {
        assertThat(refusalsOf("""
                x-common: &common {username: weft}
                weft: {sync: {readOnly: true, write_timeout: 5s}, ufm: *common}
                weft.database.password: ${WEFT_DATABASE_PASS}
                logging.level.dev.weft.sync: debug
                server.port: 9000
                """, Map.of("WEFT_DATABASE_PASS", "x"))).isEmpty();
    }

    @Test
    void anImagesSourceIsAUrlOrTheUuidOfAGlanceImage() throws IOException {
        String source = "https://images.example.net/ubuntu-24.04.qcow2";
        String uuid = "6f1c2a9e-3b7d-4c55-9a10-2e8f4d6b7c01";

        assertThat(SITE.refusals(SITE.text().replace(source, uuid), Map.of())).isEmpty();
        assertThat(SITE.refusals(SITE.text().replace(source, "ubuntu.qcow2"), Map.of())
                        .toString())
                .contains("it is not a URL");
        assertThat(SITE.refusals(
                                SITE.text().replace("check-in-url: https://weft.example.net", "check-in-url: " + uuid),
                                Map.of())
                        .toString())
                .contains("it is not a URL");
    }

    @Test
    void aPasswordThatHasSlippedIntoAKeyIsNotPrinted() throws IOException {
        assertThat(refusalsOf("weft.ufm: {password:hunter2}", Map.of()))
                .contains("weft.ufm.password:")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WEFT_SNYC_READ_ONLY",
                "WEFT_SYNC_READONY",
                "WEFT_SYNC_READ",
                "WEFT_READ_ONLY",
                "WEFT_READONLY",
                "WEFT_SYNCREADONLY"
            })
    void aMisspeltVariableIsRefused(String name) throws IOException {
        assertThat(refusalsOf("", Map.of(name, "true")))
                .startsWith(name + ": there is no such setting")
                .contains("write WEFT_SYNC_READONLY");
    }

    @ParameterizedTest
    @ValueSource(strings = {"WEFT_SYNC_READ_ONLY", "WEFT_SYNC_READONLY", "weft.sync.read-only"})
    void aVariableThatIsAcceptedTakesEffect(String name) throws IOException {
        BoundSettings settings = new BoundSettings(SITE.environment(SITE.text(), Map.of(name, "true")));

        assertThat(settings.findings()).isEmpty();
        assertThat(settings.get(SyncSettings.class).orElseThrow().readOnly()).isTrue();
    }

    @Test
    void theVariablesOfClientsAndOfKubernetesAreLeftAlone() throws IOException {
        Map<String, Object> variables = Stream.of(
                        "URL TOKEN TOKEN_COMMAND TOKEN_FILE TOKEN_URL TENANT PROJECT PROFILE ON_BEHALF_OF CA_FILE CLIENT_CERTIFICATE_FILE",
                        "CLIENT_KEY_FILE CLIENT_ID CLIENT_SECRET CLUSTER DEADLINE ON_FAILURE CLOCK_MARGIN JAR PID HOME VERSION JAVA_OPTS",
                        "SERVICE_HOST SERVICE_PORT SERVICE_PORT_WEB PORT PORT_8080_TCP PORT_8080_TCP_ADDR",
                        "DATABASE_SERVICE_HOST DATABASE_PORT DATABASE_PORT_5432_TCP_PROTO")
                .flatMap(names -> Stream.of(names.split(" ")))
                .collect(toMap(name -> "WEFT_" + name, name -> "tcp://10.0.0.1:8080"));

        assertThat(refusalsOf("", variables)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NDFC   | subnet-vlans: 100-1999 | subnet-vlans: 3900-3999 | includes 3952, the VLAN of the management network
            NDFC   | vrf-vlans: 2000-2449   | vrf-vlans: 3955-3999    | includes 3955, the VLAN of the provisioning network
            NDFC   | vrf-vlans: 2000-2449   | vrf-vlans: 1999-2449    | VLAN 1999 to VLAN 2449 of weft.site.pools.vrf-vlans overlap
            NDFC   | vlan: 3952             | vlan: 3955              | the same segment but different VLANs
            NDFC   | vrf: admin             | vrf: blue               | blue is not among weft.site.infrastructure-vrfs
            NDFC   | pkeys: 0x100-0x4ff     | pkeys: 0x100-0x7000     | in the tenants' range
            NDFC   | pkeys: 0x100-0x4ff     | #                       | weft.site.pools.pkeys: it is missing
            NDFC   | check-in-url:          | #                       | weft.metal.check-in-url: it is missing
            NVUE   | [leaf1, leaf2]         | [leaf1, lef2]           | has no switch lef2; the nearest name is leaf2
            NVUE   | leaf: border1b         | leaf: border1c          | has no switch border1c
            APSTRA | l2-vnis: 30000-31999   | l2-vnis: 1000-2999      | Apstra takes no VNI below 4096
            """)
    void settingsThatContradictEachOtherAreRefused(ExampleSite site, String right, String wrong, String message)
            throws IOException {
        assertThat(site.refusals(site.text().replace(right, wrong), Map.of()))
                .anyMatch(finding -> finding.toString().contains(message));
    }

    @Test
    void aSiteFileWithoutTenantSubnetsDoesNotStopTheStart() throws IOException {
        ExampleSite site = ExampleSite.NDFC;
        String text = site.text().replaceAll("(?m)^ +(vrf|tenant-subnets): .*$", "");

        assertThat(site.refusals(text, Map.of())).isEmpty();
    }

    @Test
    void aRackThatIsStillToComeIsAFindingAndDoesNotStopTheStart() throws IOException {
        ExampleSite site = ExampleSite.NVUE;
        String file = site.text().replace("- [leaf1, leaf2]", "- [leaf1, leaf2]\n      - [leaf3, leaf4]");

        assertThat(SiteCheck.ofSettings(site.environment(file, Map.of())))
                .hasSize(2)
                .noneMatch(SiteFinding::stopsStart);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            server.port: 80                                            | server.address
            server.forward-headers-strategy: none                      | server.address
            {weft.tls.certificate-file: a, server.ssl.enabled: false}  | server.address
            management.server.port: 9000                               | server.address management.server.address
            server.forward-headers-strategy: native                    | ''
            weft.tls.certificate-file: a                               | ''
            server.ssl.key-store: a                                    | ''
            """)
    void plainHttpStaysOnLoopbackUnlessAProxyEndsTls(String yaml, String confined) throws IOException {
        Map<String, Object> addresses = new Listeners(Binder.get(SITE.environment(yaml, Map.of()))).defaults();

        assertThat(addresses)
                .isEqualTo(Stream.of(confined.split(" "))
                        .filter(name -> !name.isEmpty())
                        .collect(toMap(name -> name, name -> "127.0.0.1")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"deploy/compose/compose.yaml", "deploy/helm/weft/templates/deployment.yaml"})
    void aContainerWithoutTlsCanStillBeReached(String file) throws IOException {
        Map<String, Object> variables = Pattern.compile("(SERVER_[A-Z_]+)(?::|, value:) (\\w+)")
                .matcher(Files.readString(Path.of(file)))
                .results()
                .collect(toMap(found -> found.group(1), found -> found.group(2)));

        assertThat(new Listeners(Binder.get(SITE.environment(SITE.text(), variables))).defaults())
                .isEmpty();
    }
}
