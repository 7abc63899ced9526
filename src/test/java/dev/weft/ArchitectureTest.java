package dev.weft;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses WEFT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.weft");

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.weft.(*)..").should().beFreeOfCycles().check(WEFT);
        slices().matching("dev.weft.(**)").should().beFreeOfCycles().check(WEFT);
    }

    @ParameterizedTest
    @CsvSource({
        "org.camunda.., dev.weft.workflow",
        "dev.weft.fabric.ndfc, dev.weft.fabric.ndfc",
        "dev.weft.infiniband.ufm, dev.weft.infiniband.ufm",
        "dev.weft.metal.ironic, dev.weft.metal.ironic",
        "dev.weft.metal.dms, dev.weft.metal.dms",
        "dev.weft.perimeter.f5, dev.weft.perimeter.f5",
        "dev.weft.fabric.nvue, dev.weft.fabric.nvue",
        "dev.weft.fabric.apstra, dev.weft.fabric.apstra"
    })
    void theEngineAndEachVendorStayInOnePackage(String fenced, String home) {
        noClasses()
                .that()
                .resideOutsideOfPackage(home)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(fenced)
                .check(WEFT);
    }

    @Test
    void onlyTheCommandKnowsTheSandbox() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.weft", "dev.weft.sandbox..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.weft.sandbox..")
                .check(WEFT);
    }

    @Test
    void valuesUseNoFramework() {
        noClasses()
                .that()
                .resideInAPackage("dev.weft.net")
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages("dev.weft.net", "java..", "org.jspecify..")
                .check(WEFT);
    }
}
