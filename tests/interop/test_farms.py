import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

ODD = """it's "odd" $HOME `id` {{Param.Cache}} é"""
OPENJD = Path(sys.executable).with_name("openjd")


@pytest.fixture
def shot(senrin):
    """The arguments of a run, and a check of a farm's frames and log against a local run."""
    senrin("pack dam_break", ODD)
    senrin(
        "run mixed.ron --frames 1 --set box.size=0.4,0.4,1 --set box.center=2,0.5,0.2 -o",
        f"box.geometry={ODD}.stl",
    )

    def arguments(folder):
        outputs = [f"-o{folder}/{ODD}.##.png", f"-oparticles={folder}/##/p.bgeo"]
        settings = ["--set=resolution=16", "--set=samples=1", f"--set=obstacle={ODD}.stl"]
        return [
            f"{ODD}/dam_break.ron",
            "--frames=2-8",
            "--size=48x32",
            "--json",
            *settings,
            *outputs,
        ]

    def files(folder):
        found = (path for path in Path(folder).rglob("*") if path.is_file())
        return {path.relative_to(folder): path.read_bytes() for path in found}

    def check(log, tasks):
        senrin("run", *arguments("local"))
        assert files(f"farm {ODD}") == files("local") and len(files("local")) == 14
        counts = re.findall(r'"computed": (\d+),\s+(?:\S+\s+)?"kind": "liquid"', log)
        assert counts == ["0"] * tasks

    return arguments(f"farm {ODD}"), check


def test_open_job_description(senrin, shot):
    arguments, check = shot
    Path("job.json").write_text(senrin("job --format openjd --chunk 3 --skip-existing", *arguments))
    subprocess.run([OPENJD, "check", "job.json"], check=True)
    log = subprocess.check_output([OPENJD, "run", "job.json"], text=True)
    check(log, tasks=3)
    assert "openjd_progress: 66" in log

    lost, kept = (Path(f"farm {ODD}/{ODD}.{frame}.png") for frame in ("03", "04"))
    lost.unlink()
    written = kept.stat().st_mtime_ns
    check(subprocess.check_output([OPENJD, "run", "job.json"], text=True), tasks=3)
    assert kept.stat().st_mtime_ns == written


def test_the_slurm_script_against_a_stand_in_for_sbatch(senrin, shot):
    arguments, check = shot
    Path("sbatch").write_text(r"""#!/bin/bash
cat >task.sh
last=$(echo "$*" | sed -n 's/.*--array=0-\([0-9]*\).*afterok:7 .*/\1/p')
for task in $(seq 0 "${last:-0}"); do SLURM_ARRAY_TASK_ID=$task bash task.sh >>log || exit; done
echo '7;cluster'""")
    Path("sbatch").chmod(0o755)
    Path("job.sh").write_text(senrin("job --format slurm --chunk 3", *arguments))
    subprocess.run(
        ["bash", "job.sh"], env={**os.environ, "PATH": f".:{os.environ['PATH']}"}, check=True
    )
    check(Path("log").read_text(), tasks=3)


@pytest.fixture
def slurm(tmp_path_factory, monkeypatch):
    """A cluster of one node, with a key of its own."""
    if not shutil.which("slurmctld") or os.geteuid() != 0:
        pytest.skip("needs root, and Debian's slurm-wlm")
    home, host = tmp_path_factory.mktemp("slurm"), socket.gethostname()
    if not socket.gethostbyname(host).startswith("127."):
        pytest.skip("this host's name is not on loopback")
    (home / "key").write_bytes(os.urandom(64))
    settings = f"""ClusterName=test SlurmctldHost={host}(127.0.0.1) SlurmUser=root MpiDefault=none
        SlurmctldPort=16817 SlurmdPort=16818 CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
        AuthInfo=socket={home}/socket StateSaveLocation={home} SlurmdSpoolDir={home}
        SlurmctldPidFile={home}/ctld.pid SlurmdPidFile={home}/d.pid
        ProctrackType=proctrack/linuxproc SlurmdParameters=config_overrides
        SchedulerParameters=batch_sched_delay=0,sched_interval=1"""
    nodes = [f"NodeName={host} NodeAddr=127.0.0.1", "PartitionName=all Nodes=ALL Default=YES"]
    (home / "slurm.conf").write_text("\n".join([*settings.split(), *nodes]) + "\n")
    monkeypatch.setenv("SLURM_CONF", str(home / "slurm.conf"))
    files = [f"--{name}-file={home}/{name}" for name in ("key", "pid", "seed", "log")]
    munge = ["munged", "--foreground", "--force", f"--socket={home}/socket", *files]
    daemons = []
    for command in (munge, ["slurmctld", "-D"], ["slurmd", "-D"]):
        daemons.append(subprocess.Popen(command))
        time.sleep(1)
    yield
    for daemon in reversed(daemons):
        daemon.terminate()
        daemon.wait()


def test_slurm(senrin, shot, slurm):
    arguments, check = shot
    Path("job.sh").write_text(senrin("job --format slurm --chunk 3", *arguments))
    subprocess.run(["bash", "job.sh", "--wait"], check=True, timeout=300)
    check("".join(log.read_text() for log in Path().glob("slurm-*.out")), tasks=3)


def test_a_job_with_many_outputs_keeps_to_fifty_parameters(senrin):
    outputs = [f"-otrails=out/{{{{{index}}}}}.##.ply" for index in range(30)]
    text = senrin("job firework --format openjd --frames 1 --set stars=3", *outputs)
    Path("job.json").write_text(text)
    subprocess.run([OPENJD, "run", "job.json"], check=True)
    assert {path.name for path in Path("out").iterdir()} == {
        f"{{{{{index}}}}}.01.ply" for index in range(30)
    }


def submitted(senrin, *arguments):
    """The arguments of each call of sbatch."""
    Path("sbatch").write_text('#!/bin/bash\ncat >/dev/null\necho "$*" >>calls\necho 7')
    Path("sbatch").chmod(0o755)
    Path("calls").write_text("")
    Path("job.sh").write_text(senrin("job dam_break --format slurm -o a.##.png"))
    path = {**os.environ, "PATH": f".:{os.environ['PATH']}"}
    subprocess.run(["bash", "job.sh", *arguments], env=path, check=False)
    return [line.split() for line in Path("calls").read_text().splitlines()]


@pytest.mark.parametrize("spelling", ["--dependency=afterok:3", "-d afterok:3", "-dafterok:3"])
def test_the_users_dependency_holds_up_the_bake_and_ours_the_render(senrin, spelling):
    bake, render = submitted(senrin, *spelling.split(), "--mem=8G")
    assert [word for word in bake if "afterok" in word] == ["--dependency=afterok:3"]
    assert [word for word in render if "afterok" in word] == ["--dependency=afterok:7"]
    assert "--mem=8G" in bake and "--mem=8G" in render


def test_a_task_gets_a_whole_node_unless_told_and_the_array_is_ours(senrin):
    assert all("--exclusive" in call for call in submitted(senrin))
    assert not any("--exclusive" in call for call in submitted(senrin, "-c", "4"))
    assert submitted(senrin, "--array=1-3") == []


@pytest.mark.parametrize("farm", ["openjd", "slurm"])
def test_a_wedge_on_a_farm_makes_the_local_sheet(senrin, farm):
    senrin("run mixed.ron --frames 1 -o", f"box.geometry={ODD}.stl")
    wedge = "wedge firework --set stars=30 --set samples=8 --size 48x32 --vary shape=0..1:2"
    meshes = f"--vary=mesh={ODD}.stl;;"
    senrin(wedge, meshes, "-olocal.png")
    Path("job").write_text(senrin(wedge, meshes, f"-o{ODD}/farm.png", f"--format={farm}"))
    Path("sbatch").write_text(r"""#!/bin/bash
cat >task.sh
last=$(echo "$*" | sed -n 's/.*--array=0-\([0-9]*\).*/\1/p')
for task in $(seq 0 "${last:-0}"); do SLURM_ARRAY_TASK_ID=$task bash task.sh >&2 || exit; done
echo 7""")
    Path("sbatch").chmod(0o755)
    shutil.copy("job", "job.json")
    command = [OPENJD, "run", "job.json"] if farm == "openjd" else ["bash", "job"]
    subprocess.run(command, env={**os.environ, "PATH": f".:{os.environ['PATH']}"}, check=True)
    assert Path(f"{ODD}/farm.png").read_bytes() == Path("local.png").read_bytes()
