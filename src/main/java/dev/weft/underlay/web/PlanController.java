package dev.weft.underlay.web;

import static java.util.stream.Collectors.joining;

import dev.weft.access.Caller;
import dev.weft.access.Permission;
import dev.weft.access.web.Needs;
import dev.weft.api.Download;
import dev.weft.api.Page;
import dev.weft.api.Paging;
import dev.weft.api.TakesFile;
import dev.weft.api.Upload;
import dev.weft.fabric.UnderlayFiles;
import dev.weft.underlay.Design;
import dev.weft.underlay.FabricPlan;
import dev.weft.underlay.PlanDesk;
import dev.weft.underlay.Plans;
import dev.weft.underlay.Routes;
import dev.weft.underlay.build.BuildRequests;
import dev.weft.underlay.build.Wanted;
import dev.weft.underlay.sheet.CablingSheet;
import dev.weft.underlay.sheet.Graphviz;
import dev.weft.underlay.sheet.SheetCheck;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URI;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/underlay")
@Tag(name = "Underlay")
class PlanController {
    enum Reader {
        NETQ,
        AIR
    }

    private final Plans plans;
    private final PlanDesk desk;
    private final BuildRequests builds;
    private final UnderlayFiles files;

    PlanController(Plans plans, PlanDesk desk, BuildRequests builds, UnderlayFiles files) {
        this.plans = plans;
        this.desk = desk;
        this.builds = builds;
        this.files = files;
    }

    @PostMapping("/plans")
    @Needs(Permission.MANAGE_SITE)
    @Operation(summary = "Plan a fabric, or grow the plan of the same name")
    ResponseEntity<PlanView> planFabric(
            Caller caller, @RequestBody Design design, @RequestParam(defaultValue = "false") boolean dryRun) {
        PlanView plan = PlanView.of(desk.plan(caller, design, dryRun));
        return dryRun
                ? ResponseEntity.ok(plan)
                : ResponseEntity.created(URI.create("/api/v1/underlay/plans/" + plan.id()))
                        .body(plan);
    }

    @GetMapping("/plans")
    @Needs(Permission.SEE_DEVICES)
    @Operation(summary = "List the plans, with their designs")
    Page<Plans.Entry> listPlans(@ParameterObject Paging paging) {
        return plans.list(paging);
    }

    @GetMapping("/plans/{id}")
    @Needs(Permission.SEE_DEVICES)
    @Operation(summary = "Show a plan with every assignment")
    PlanView getPlan(@PathVariable UUID id) {
        return PlanView.of(plans.get(id));
    }

    @DeleteMapping("/plans/{id}")
    @Needs(Permission.MANAGE_SITE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Forget a plan; the switches keep what was built")
    void deletePlan(Caller caller, @PathVariable UUID id) {
        desk.delete(caller, id);
    }

    @GetMapping("/plans/{id}/cabling.csv")
    @Needs(Permission.SEE_DEVICES)
    @Operation(summary = "Download the cabling sheet")
    ResponseEntity<String> cablingSheet(@PathVariable UUID id) {
        FabricPlan plan = plans.get(id);
        return Download.of(plan.name() + ".csv", CablingSheet.of(plan.blueprint()));
    }

    @GetMapping("/plans/{id}/topology.dot")
    @Needs(Permission.SEE_DEVICES)
    @Operation(summary = "Download the cables for NetQ's validation, or for NVIDIA Air")
    ResponseEntity<String> topologyAsDot(@PathVariable UUID id, @RequestParam(defaultValue = "NETQ") Reader reader) {
        FabricPlan plan = plans.get(id);
        return Download.of(
                plan.name() + ".dot",
                reader == Reader.AIR ? Graphviz.forAir(plan.blueprint()) : Graphviz.forNetq(plan.blueprint()));
    }

    @GetMapping("/plans/{id}/switches/{name}/routes")
    @Needs(Permission.SEE_DEVICES)
    @Operation(summary = "Show the routes that a switch should advertise")
    Routes.Table plannedRoutes(@PathVariable UUID id, @PathVariable String name) {
        FabricPlan plan = plans.get(id);
        return new Routes(plan.blueprint()).of(plan.router(name));
    }

    @GetMapping("/plans/{id}/switches/{name}/nvue.yaml")
    @Needs(Permission.SEE_DEVICES)
    @Operation(summary = "Download a switch's configuration, for nv config patch")
    ResponseEntity<String> switchAsNvue(
            @PathVariable UUID id, @PathVariable String name, @RequestParam(defaultValue = "5.16") String release) {
        FabricPlan plan = plans.get(id);
        Wanted wanted = builds.wanted(plan);
        String text = files.of(wanted.of(plan.router(name)), release);
        return Download.of(
                name + ".yaml",
                wanted.notes().stream().map(note -> "# " + note + "\n").collect(joining()) + text);
    }

    @PostMapping("/plans/{id}/inventory")
    @Needs(Permission.MANAGE_SITE)
    @Operation(summary = "Give the nodes their planned ports")
    PlanDesk.Filled fillInventory(
            Caller caller, @PathVariable UUID id, @RequestParam(defaultValue = "false") boolean dryRun) {
        return desk.fillInventory(caller, id, dryRun);
    }

    @PostMapping("/checks")
    @Needs(Permission.MAINTAIN_NODES)
    @TakesFile
    @Operation(summary = "Check an address sheet; nothing is stored")
    SheetCheck checkSheet(HttpServletRequest request) throws IOException {
        return SheetCheck.of(Upload.read(request));
    }
}
