package dev.weft.testing;

import dev.weft.platform.database.Json;
import dev.weft.service.underlay.Design;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The example designs, as the API takes them. */
public final class Designs {
    private Designs() {}

    public static String named(String name) {
        try {
            return Files.readString(Path.of("deploy/underlay", name + ".json"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Design read(String json) {
        return Json.read(json.replace('\'', '"'), Design.class);
    }

    /** Returns the plan's ID. */
    public static String plan(Api admin, String design) {
        return admin.post("underlay/plans", design).expect(201).text("/id");
    }

    public static StartedOperation deploy(Api admin, String plan) {
        return admin.post("underlay/deployments", "{'planId': '%s'}", plan).accepted();
    }

    public static StartedOperation approve(StartedOperation deployment) {
        deployment
                .awaitsApproval()
                .caller()
                .as("operator")
                .post("underlay/deployments/" + deployment.resourceId() + "/decision", "{'approved': true}")
                .expect(200);
        return deployment;
    }

    public static Reply validate(Api operator, String plan) {
        StartedOperation run = operator.post("underlay/validations", "{'planId': '%s'}", plan)
                .accepted()
                .succeeds();
        return operator.get("underlay/validations/" + run.resourceId()).expect(200);
    }
}
