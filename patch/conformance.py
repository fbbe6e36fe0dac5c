#!/usr/bin/env python3
"""Checks the stand-ins against the registry's copies of the crates that they stand in for.

They must have the same features, bring in no more crates, and pass those crates' own tests, bar the
ones for compact points. The tests are built in a temporary folder. Those of private modules, and
the Wycheproof sets, are left out.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
CURVES = ["p256", "p384", "p521"]
COMPACT_TESTS = {
    "compact_round_trip",
    "compact_to_uncompact",
    "noncompatible_is_none",
    "uncompact_to_compact",
}

# Lets the tests of a missing method compile, so that they fail one by one.
COMPACT_SHIM = """
trait NotOffered {
    fn to_compact_encoded_point(&self) -> elliptic_curve::ctutils::CtOption<Sec1Point> {
        panic!("there are no compact points")
    }
}
impl NotOffered for AffinePoint {}
"""

Package = dict[str, Any]


def cargo(folder: Path, *arguments: str, check: bool = True) -> str:
    """Runs Cargo as a dependent's debug build would, and gives its standard output."""
    target = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
    settings = {"CARGO_TARGET_DIR": str(target), "CARGO_PROFILE_DEV_DEBUG": "false"}
    return subprocess.run(
        ["cargo", *arguments],
        cwd=folder,
        env=os.environ | settings | {"CARGO_TERM_QUIET": "true", "CARGO_INCREMENTAL": "0"},
        stdout=subprocess.PIPE,
        text=True,
        check=check,
    ).stdout


def write_package(folder: Path, name: str, manifest: str, library: str = "") -> None:
    (folder / "src").mkdir(parents=True, exist_ok=True)
    (folder / "src/lib.rs").write_text(library)
    (folder / "Cargo.toml").write_text(f'[package]\nname = "{name}"\nedition = "2024"\n{manifest}')


def crates(folder: Path, curve: str, source: str, features: list[str]) -> set[str]:
    """What a program gets by depending on `curve` with these features."""
    dependency = f"{curve} = {{ {source}, default-features = false, features = {features} }}"
    write_package(folder, "program", f"[dependencies]\n{dependency}\n")
    shutil.copy(ROOT / "Cargo.lock", folder)
    tree = cargo(folder, "tree", "--prefix=none", "--edges=normal,build")
    return {line.split()[0] for line in tree.splitlines()}


def feature_faults(folder: Path, real: Package, ours: Package) -> list[str]:
    curve, faults = real["name"], []
    if real["version"] != ours["version"] or real["features"].keys() != ours["features"].keys():
        faults.append(f"{curve}: the version or the features' names differ")
    if sorted(real["features"]["default"]) != sorted(ours["features"]["default"]):
        faults.append(f"{curve}: the default features differ")
    for feature in real["features"]:
        theirs, mine = (
            crates(folder, curve, source, ["arithmetic", feature])
            for source in (f"version = '={real['version']}'", f"path = '{ROOT}/patch/{curve}'")
        )
        if len(mine) > len(theirs) or not mine - theirs <= {"tautochrone", "cpufeatures"}:
            faults.append(f"{curve}/{feature}: adds {mine - theirs}, and saves {theirs - mine}")
    return faults


def public_tests(source: Path) -> str:
    """A module's documentation and tests, without its code."""
    text = source.read_text()
    examples = "".join(re.findall(r'^(?://!|#!\[cfg_attr\(.*doc = "```).*\n', text, re.M))
    tests = "".join(re.findall(r"^mod tests \{.*", text, re.M | re.S))
    tests = re.sub(r"^    mod wycheproof \{.*?^    \}", "", tests, flags=re.M | re.S)
    return examples + (tests and f"#[cfg(test)]\n{tests}")


def write_tests(folder: Path, real: Package) -> None:
    """Makes a crate with the real one's name and tests, and the stand-in's content."""
    curve, source = real["name"], Path(real["manifest_path"]).parent
    features = ["alloc", "arithmetic", "ecdh", "ecdsa", "getrandom", "pem", "pkcs8", "std"]
    declarations = "".join(f"{feature} = []\n" for feature in features)
    manifest = f"""
        [lib]
        name = "{curve}"
        [features]
        default = {[*features, "test-vectors"]}
        test-vectors = []
        {declarations}
        [dependencies]
        stand-in = {{ package = "{curve}", path = '{ROOT}/patch/{curve}', features = {features} }}
        ecdsa-core = {{ package = "ecdsa", version = "0.17", features = ["dev"] }}
        hex-literal = "1"
        [dev-dependencies]
        elliptic-curve = "0.14"
        primeorder = {{ version = "0.14", features = ["dev"] }}
        proptest = "1"
        sha2 = "0.11"
        [lints.rust]
        warnings = "allow"
    """
    library = "pub use stand_in::*;\npub mod test_vectors;\nmod ecdh_tests;\nmod ecdsa_tests;\n"
    own_tests = public_tests(source / "src/lib.rs").partition("#[cfg(test)]")
    write_package(folder, f"{curve}-tests", manifest, library + "".join(own_tests[1:]))
    for module in ("ecdh", "ecdsa"):
        (folder / f"src/{module}_tests.rs").write_text(public_tests(source / f"src/{module}.rs"))
    shutil.copytree(source / "tests", folder / "tests")
    without_sets = shutil.ignore_patterns("data")
    shutil.copytree(source / "src/test_vectors", folder / "src/test_vectors", ignore=without_sets)
    shutil.copy(source / "src/test_vectors.rs", folder / "src")
    if curve == "p256":
        with (folder / "tests/affine.rs").open("a") as affine:
            affine.write(COMPACT_SHIM)


def test_faults(folder: Path, packages: list[Package]) -> list[str]:
    for real in packages:
        write_tests(folder / real["name"], real)
    (folder / "Cargo.toml").write_text(f'[workspace]\nmembers = {CURVES}\nresolver = "3"\n')
    shutil.copy(ROOT / "Cargo.lock", folder)
    cargo(folder, "test", "--no-run")
    report = cargo(folder, "test", "--no-fail-fast", "--", "--format=pretty", check=False)
    passed = re.findall(r"^test .* \.\.\. ok$", report, re.M)
    failed = set(re.findall(r"^test (.*) \.\.\. FAILED$", report, re.M))
    print(f"{len(passed)} tests pass; these fail: {', '.join(sorted(failed))}")
    is_whole = report.count("\ntest result: ") == len(re.findall(r"^running \d", report, re.M))
    return [] if is_whole and failed == COMPACT_TESTS else [report]


def main() -> int:
    packages = json.loads(cargo(ROOT, "metadata", "--format-version=1", "--locked"))["packages"]
    real, ours = (
        [it for it in packages if it["name"] in CURVES and bool(it["source"]) == is_real]
        for is_real in (True, False)
    )
    faults: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        for pair in zip(real, ours, strict=True):
            faults += feature_faults(Path(scratch, "features"), *pair)
        faults += test_faults(Path(scratch, "tests"), real)
    print("\n".join(faults) or "the stand-ins conform")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
