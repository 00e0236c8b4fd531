/** Two soft notes, for someone who is looking elsewhere. A browser plays them only on a page that has been used. */

const PITCHES = [660, 880];
const NOTE_SECONDS = 0.18;

export function chime() {
  if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  const audio = new AudioContext();
  PITCHES.forEach((frequency, index) => {
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    const start = audio.currentTime + index * NOTE_SECONDS;
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_SECONDS);
  });
  setTimeout(() => audio.close(), 1000);
}
