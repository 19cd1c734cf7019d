import path from 'node:path';
import which from 'which';

/** Where training runs. */
export interface Hardware {
  /** By default the GPUs, if NVIDIA's driver is installed. */
  readonly device?: 'cpu' | 'gpu';
  /** On each machine. By default one for each GPU, or one on the processor. */
  readonly processes?: number;
  /** Each machine runs the same command, with its own `machineRank`. */
  readonly machines?: number;
  readonly machineRank?: number;
  /** `host:port` of the machine with rank 0. */
  readonly mainAddress?: string;
  /** A file of `accelerate config`, as for FSDP or DeepSpeed. */
  readonly accelerateConfig?: string;
}

export function deviceOf({ device }: Hardware): 'cpu' | 'gpu' {
  return device ?? (which.sync('nvidia-smi', { nothrow: true }) ? 'gpu' : 'cpu');
}

/** Python's arguments up to the module's own, and the variables that it needs. */
export function launchOf(hardware: Hardware): { args: string[]; variables: NodeJS.ProcessEnv } {
  const { processes, machines = 1, machineRank = 0, mainAddress, accelerateConfig } = hardware;
  const module = ['-m', 'diorama.training'];
  const total = processes === undefined ? undefined : processes * machines;
  const isOnProcessor = deviceOf(hardware) === 'cpu';
  if (accelerateConfig === undefined && (total === 1 || (total === undefined && isOnProcessor))) {
    const firstGpu = process.env.CUDA_VISIBLE_DEVICES?.split(',')[0] ?? '0';
    return { args: module, variables: { CUDA_VISIBLE_DEVICES: isOnProcessor ? '' : firstGpu } };
  }
  // With port 0, accelerate finds a free one.
  const [, host = '127.0.0.1', port = '0'] = /^(.+):(\d+)$/.exec(mainAddress ?? '') ?? [];
  const place = [`--num_machines=${machines}`, `--machine_rank=${machineRank}`];
  const main = [`--main_process_ip=${host}`, `--main_process_port=${port}`];
  const args = [
    // On processors too, `--multi_gpu` is the way to several processes that needs no MPI.
    ...(accelerateConfig === undefined
      ? total === undefined
        ? []
        : ['--multi_gpu']
      : [`--config_file=${path.resolve(accelerateConfig)}`]),
    ...(total === undefined ? [] : [`--num_processes=${total}`]),
    ...(accelerateConfig === undefined || machines > 1 ? [...place, ...main] : []),
  ];
  return { args: ['-m', 'accelerate.commands.launch', ...args, ...module], variables: {} };
}
