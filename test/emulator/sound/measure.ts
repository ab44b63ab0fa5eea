import { SAMPLE_RATE } from '../../../hardware/console';

/** The amplitude of the sine wave of one frequency in some samples. */
export function amplitudeAt(samples, frequency) {
  let real = 0;
  let imaginary = 0;
  samples.forEach((sample, index) => {
    const window = 1 - Math.cos((2 * Math.PI * index) / samples.length);
    const angle = (2 * Math.PI * frequency * index) / SAMPLE_RATE;
    real += sample * window * Math.cos(angle);
    imaginary += sample * window * Math.sin(angle);
  });
  return (2 * Math.hypot(real, imaginary)) / samples.length;
}
