import { all, click, fields } from "./stand-in.ts";

// A form of ten fields of every kind, longer than a window, for the tests and the benchmark of runs.

export const VALUES = {
  first_name: "Adaeze",
  last_name: "Okonkwo-Ríos",
  email: "adaeze@example.test",
  phone: "+351 555 0142",
  birthday: "1990-04-17",
  city: "São Brás",
  country: "Portugal",
  plan: "Studio",
  newsletter: "yes",
  notes: "Ring twice & wait.\nThe gate is green.",
};

export const OTHER_VALUES = {
  first_name: "민준",
  last_name: "Haugland",
  email: "minjun@example.test",
  phone: "+47 555 0199",
  birthday: "1985-11-02",
  city: "Tromsø",
  country: "Norway",
  plan: "Solo",
  newsletter: "no",
  notes: "None at all",
};

const LABELS = {
  first_name: "First name",
  last_name: "Last name",
  email: "Email",
  phone: "Phone",
  birthday: "Birthday",
  city: "City",
  country: "Country",
  plan: "Plan",
  newsletter: "Newsletter",
  notes: "Notes",
};

export const signupScript = (submit = "Continue") => all(fields(LABELS), click(submit));

/** `skin` changes every id and class, and puts wrappers round each field. The page keeps what it got in `window.got`. */
export function signupForm({ submit = "Continue", skin = "", before = "" } = {}) {
  const wrap = (html) => (skin ? `<div class="${skin}-row"><span><div>${html}</div></span></div>` : `<p>${html}</p>`);
  const field = (name, control) =>
    wrap(
      `<label for="${skin}${name}">${LABELS[name]}</label> ${control(`id="${skin}${name}" name="${name}" class="${skin}f"`)}`,
    );
  const input = (name, type = "text") => field(name, (attributes) => `<input type="${type}" ${attributes} required>`);
  const radio = (label) => `<label><input type="radio" name="plan" value="${label}">${label}</label>`;
  return `<title>Sign up</title><style>label { display: inline-block; margin: 45px 0 }</style>
    ${skin && `<div class="${skin}-banner"></div>`}${before}<form>
    ${input("first_name")}${input("last_name")}${input("email", "email")}${input("phone", "tel")}${input("birthday", "date")}
    ${input("city")}
    ${field("country", (attributes) => `<select ${attributes}><option></option><option>Norway</option><option>Portugal</option></select>`)}
    <fieldset><legend>Plan</legend>${radio("Solo")}${radio("Studio")}${radio("Agency")}</fieldset>
    ${field("newsletter", (attributes) => `<input type="checkbox" value="yes" ${attributes}>`)}
    ${field("notes", (attributes) => `<textarea ${attributes}></textarea>`)}
    ${wrap(`<button class="${skin}go">${submit}</button>`)}</form>
    <script>
      document.forms[0].onsubmit = (event) => {
        event.preventDefault();
        window.got = { newsletter: "no", ...Object.fromEntries(new FormData(event.target)) };
        document.body.textContent = "Welcome aboard, " + got.first_name;
      };
    </script>`;
}
