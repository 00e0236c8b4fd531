export class Host {
    /** @param {Operations} api @param {Chooser} choose @param {HostOptions} options */
    constructor(api: Operations, choose: Chooser, options: HostOptions);
    /** @param {AbortSignal} signal That of `api`. The caller aborts it afterwards, which ends what still runs. */
    run(signal: AbortSignal): Promise<void>;
    #private;
}
export type HostOptions = {
    /**
     * The
     * answer to invitations and rematches. By default, and with null, they get none, and a function is then asked again.
     */
    accept?: boolean | ((game: Game, seat: number) => boolean | null | Promise<boolean | null>) | null | undefined;
    acceptUndo?: PlayOptions["acceptUndo"];
    /**
     * Called once with each game that finishes.
     */
    onFinished?: ((game: Game) => unknown) | undefined;
    /**
     * Called between turns, and at least every ten seconds. `host`
     * returns as soon as this returns true.
     */
    until?: ((unfinished: Game[]) => unknown) | undefined;
    /**
     * Told of each failure that may pass. By default `console.warn`.
     */
    onError?: ((error: ProjectLError) => void) | undefined;
};
import type { Operations } from "./operations.js";
import type { Chooser } from "./playing.js";
import type { Game } from "../models.js";
import type { PlayOptions } from "./playing.js";
import { ProjectLError } from "./failures.js";
