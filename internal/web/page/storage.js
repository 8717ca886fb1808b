// A browser may refuse storage, or have no room left in it. The page then works without.

// Every key has the page's path in it, since a host may serve other pages too.
const keyOf = (name) => `reckon ${new URL(".", location).pathname} ${name}`;

function succeeds(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

function slot(storage, name) {
  const key = keyOf(name);
  return {
    key,
    load() {
      try {
        return JSON.parse(storage().getItem(key)) ?? undefined;
      } catch {
        return undefined;
      }
    },
    // save reports whether the value was kept. If it was not, the last one is removed, since it is out of date.
    save(value) {
      const isKept = value !== undefined && succeeds(() => storage().setItem(key, JSON.stringify(value)));
      return isKept || (succeeds(() => storage().removeItem(key)) && value === undefined);
    },
  };
}

export const onDevice = (name) => slot(() => localStorage, name);
export const inTab = (name) => slot(() => sessionStorage, name);
