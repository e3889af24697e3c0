import * as z from 'zod/mini';

const moment = z.pipe(z.iso.datetime({ offset: true }), z.coerce.date());

/** The milliseconds since 1970 of a time such as `2025-01-01T00:00:00Z`, if the text is one. */
export const timestampOf = (text: string | undefined): number | undefined => moment.safeParse(text).data?.getTime();
