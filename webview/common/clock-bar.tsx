import type { VNode } from 'preact';
import { formatClock } from '../../src/model/duration';
import {
  formatSpeed,
  SPEEDS,
  type Clock,
  type ClockCommand,
  type FromSessionPage,
  type Speed,
} from '../../src/model/panel-messages';
import { Button, Dropdown, Icon } from './controls';

export function ClockBar({ clock, send }: { clock: Clock; send: (message: FromSessionPage) => void }): VNode {
  const { title, nowMs, speed, lock } = clock;
  const running = clock.playing || clock.skipping;
  const off = { disabled: lock !== null, ...(lock !== null && { title: lock }) };
  const command = (name: ClockCommand) => (): void => send({ type: 'clock', command: name });
  const speeds = [...new Set<Speed>([...SPEEDS, speed])].sort((a, b) => Number(a) - Number(b));
  return (
    <header class="clock-bar">
      <div class="clock-controls" role="group" aria-label="Clock">
        <Button
          class="play"
          icon={running ? 'debug-pause' : 'play'}
          label={running ? 'Pause' : 'Play'}
          onClick={command(running ? 'pause' : 'play')}
          {...off}
        />
        <Button
          appearance="icon"
          icon="debug-step-over"
          label="Next event"
          title="Run to the next event, and pause there"
          onClick={command('nextEvent')}
          {...off}
        >
          <span class="optional">Next event</span>
        </Button>
        <Button
          appearance="icon"
          icon="watch"
          label="Next timeout"
          title="Run until a timer runs out, and pause there"
          onClick={command('nextTimeout')}
          {...off}
        >
          <span class="optional">Next timeout</span>
        </Button>
        <Dropdown
          class="speed"
          label="Speed"
          title="Speed"
          value={speed}
          options={speeds.map((value) => ({ value, label: formatSpeed(value) }))}
          onChange={(value) => send({ type: 'speed', speed: value })}
          {...off}
        />
      </div>
      <h1 title={title}>{title}</h1>
      <div class="clock" role="timer" aria-label="Cluster time" data-time-ms={nowMs}>
        {formatClock(nowMs, Number(speed) < 0.5 || !running ? 3 : 1)}
      </div>
      {lock !== null && (
        <p class="lock" role="status">
          <Icon name="lock" /> {lock}
        </p>
      )}
    </header>
  );
}
