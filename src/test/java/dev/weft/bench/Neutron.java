package dev.weft.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.testing.Api;
import dev.weft.testing.Daemon;
import dev.weft.testing.Shell;
import dev.weft.testing.WeftProcess;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.core.io.ClassPathResource;

/**
 * Runs OpenStack Neutron for comparison: two API workers on a durable PostgreSQL, with no devices, agents or
 * authentication.
 */
final class Neutron implements AutoCloseable {
    private static final String PYTHON = "/usr/bin/python3";

    private final EmbeddedPostgres database;
    private final Daemon server;
    private final Api api;

    Neutron(Path directory) throws IOException {
        database = EmbeddedPostgres.builder()
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .start();
        String port = WeftProcess.freePort();
        Files.writeString(
                directory.resolve("neutron.conf"),
                new ClassPathResource("bench/neutron.conf")
                        .getContentAsString(UTF_8)
                        .replace("@PORT@", port)
                        .replace("@DATABASE_PORT@", Integer.toString(database.getPort()))
                        .replace("@DIRECTORY@", directory.toString()));
        Files.write(directory.resolve("paste.ini"), new ClassPathResource("bench/paste.ini").getContentAsByteArray());
        Shell.run(directory, PYTHON, "-c", main("db.migration.cli"), "--config-file=neutron.conf", "upgrade", "heads");
        server = new Daemon(
                directory, "neutron", PYTHON, "-c", main("cmd.eventlet.server"), "--config-file=neutron.conf");
        api = Api.anonymous("http://127.0.0.1:" + port);
        server.awaitUntil(() -> api.get("/v2.0/networks").status() == 200);
    }

    private static String main(String module) {
        return "from neutron." + module + " import main; main()";
    }

    void createNetworkAndSubnet(int project) {
        String network = api.post("/v2.0/networks", "{'network': {'project_id': 'p%d'}}", project)
                .expect(201)
                .text("/network/id");
        api.post(
                        "/v2.0/subnets",
                        "{'subnet': {'project_id': 'p%d', 'network_id': '%s', 'ip_version': 4, 'cidr': '10.0.1.0/24', 'enable_dhcp': false}}",
                        project,
                        network)
                .expect(201);
    }

    @Override
    public void close() throws IOException {
        server.close();
        database.close();
    }
}
