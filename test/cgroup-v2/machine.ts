// A machine in QEMU's software emulation, with no network device. Commands reach it through a serial port.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sluiceHome } from '../../src/dev/places.ts';
import { withProgress } from '../../src/dev/progress.ts';
import { debianPackages, libraryFolder } from '../../src/dev/tools/debian.ts';
import { buildDisk, unpacked } from './disk.ts';

const kernelFlags = [
  'root=/dev/nvme0n1 rw rootwait rootflags=noinit_itable console=ttyS0 quiet panic=-1',
  // These make emulation quicker.
  'mitigations=off init_on_alloc=0 norandmaps',
  'init=/lib/systemd/systemd systemd.unit=serial-shell.service',
];

const hardware = ({ emulator, kernel, disk, console }) => [
  ['-nodefaults', '-no-reboot', '-display', 'none', '-nic', 'none', '-m', '6G'],
  ['-L', join(emulator, 'usr/share/seabios'), '-L', join(emulator, 'usr/share/qemu')],
  // MongoDB needs AVX. The features that are left out are slow to emulate.
  ['-accel', 'tcg', '-cpu', 'max,svm=off,la57=off,erms=off,fsrm=off'],
  // Its clock counts instructions, so it has the same speed by its own timeouts however slow or busy the host is.
  ['-icount', 'shift=0'],
  ['-kernel', kernel, '-append', kernelFlags.join(' ')],
  ['-drive', `file=${disk},format=raw,if=none,id=disk,cache=unsafe`, '-device', 'nvme,drive=disk,serial=disk'],
  ['-serial', `file:${console}`, '-chardev', 'stdio,id=shell,signal=off', '-serial', 'chardev:shell'],
];

/** Boots the machine. Its `run` takes one script at a time, shows the output as it comes, and throws on failure. */
export async function bootMachine() {
  const emulator = await debianPackages('emulator', ['qemu-system-x86', 'e2fsprogs']);
  const scratch = await mkdtemp(join(sluiceHome(), 'machine-'));
  const console = join(scratch, 'console.log');
  let qemu: ChildProcess;
  let ended: Promise<unknown>;
  let chunks: AsyncIterator<string>;

  async function answer() {
    for (let text = ''; ; ) {
      const { value, done } = await chunks.next();
      if (done) throw new Error(`The machine has stopped.\n${await readFile(console, 'utf8')}`);
      if (!text.includes('\0')) process.stderr.write(value.split('\0')[0]);
      text += value;
      const [output, code, rest] = text.split('\0');
      if (rest === undefined) continue;
      if (code !== '0') throw new Error(`A script ended with ${code}.\n${output}`);
      return output.trim();
    }
  }

  function run(script) {
    qemu.stdin.write(`${Buffer.from(script).toString('base64')}\n`);
    return answer();
  }

  async function remove() {
    qemu?.kill('SIGKILL');
    await ended;
    await rm(scratch, { recursive: true });
  }

  try {
    const files = await withProgress('Making the disk', () => buildDisk(scratch, unpacked(emulator, 'sbin/mke2fs')));
    const command = [
      ...unpacked(emulator, 'bin/qemu-system-x86_64'),
      ...hardware({ emulator, console, ...files }).flat(),
    ];
    // It would otherwise outlive a test run that is killed.
    qemu = spawn('setpriv', ['--pdeathsig=KILL', ...command], {
      env: { PATH: process.env.PATH, QEMU_MODULE_DIR: join(libraryFolder(emulator), 'qemu') },
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    ended = once(qemu, 'exit');
    chunks = qemu.stdout.setEncoding('utf8')[Symbol.asyncIterator]();
    await withProgress('Booting', answer);
  } catch (error) {
    await remove();
    throw error;
  }
  return { run, remove };
}
