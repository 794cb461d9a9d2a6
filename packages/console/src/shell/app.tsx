import "./shell.css";
import { useLayoutEffect } from "react";
import { SWRConfig, type SWRConfiguration } from "swr";
import { Router } from "wouter";
import { LinkPageOr } from "../access/link-pages.tsx";
import { useLanguage } from "../kit/index.ts";
import { Toasts } from "../kit/toasts.tsx";
import { useTheme } from "./preferences.tsx";
import { RequireSignIn } from "./require-sign-in.tsx";

const SWR_OPTIONS: SWRConfiguration = {
  dedupingInterval: 500,
  // SWR stops polling on an error, and its own back-off grows to minutes.
  onErrorRetry(error, _key, _config, revalidate, options) {
    if (error.status === 0 || error.status === 429 || error.status >= 500) setTimeout(revalidate, 5_000, options);
  },
};

export function App() {
  const language = useLanguage();
  const theme = useTheme();
  useLayoutEffect(() => {
    document.documentElement.lang = language;
    document.documentElement.dataset.theme = theme;
  }, [language, theme]);

  return (
    <SWRConfig value={SWR_OPTIONS}>
      <Router base="/admin">
        <LinkPageOr>
          <RequireSignIn />
        </LinkPageOr>
      </Router>
      <Toasts />
    </SWRConfig>
  );
}
