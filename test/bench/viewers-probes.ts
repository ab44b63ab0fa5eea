/** These run in the viewers' pages. Each leaves a promise of its result in `window.measured`. */

/** The X key turns the test card's backdrop yellow, and its release turns it black again. */
export function measureScreen({ settling, duration }) {
  const stage = document.querySelector('.stage');
  const context = stage.querySelector('canvas').getContext('2d');
  const delays = [];
  let frames = 0;
  let isDown = false;
  let sentAt;
  let timer;
  function send(down) {
    isDown = down;
    sentAt = performance.now();
    stage.dispatchEvent(
      new KeyboardEvent(down ? 'keydown' : 'keyup', { code: 'KeyX', bubbles: true }),
    );
  }
  function putImageData(image, ...rest) {
    CanvasRenderingContext2D.prototype.putImageData.call(context, image, ...rest);
    frames++;
    const isYellow = image.data[(10 * image.width + 200) * 4] > 60;
    if (sentAt !== undefined && isYellow === isDown) {
      delays.push(performance.now() - sentAt);
      sentAt = undefined;
      // An uneven wait, so that keys fall all over the frame.
      timer = setTimeout(() => send(!isDown), 50 + ((delays.length * 7) % 17));
    }
  }
  window.measured = new Promise((resolve) => {
    setTimeout(() => {
      context.putImageData = putImageData;
      const start = performance.now();
      send(true);
      setTimeout(() => {
        delete context.putImageData;
        clearTimeout(timer);
        send(false);
        resolve({ rate: (1000 * frames) / (performance.now() - start), delays });
      }, duration);
    }, settling);
  });
}

export function countViews({ settling, duration }) {
  let views = 0;
  const count = ({ data }) => (views += Number(data.message?.type === 'view'));
  window.measured = new Promise((resolve) => {
    setTimeout(() => window.addEventListener('message', count), settling);
    setTimeout(() => {
      window.removeEventListener('message', count);
      resolve(views);
    }, settling + duration);
  });
}
