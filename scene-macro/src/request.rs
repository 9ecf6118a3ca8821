//! What stands between the macro's brackets.

use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Ident, LitInt, LitStr, Token, Visibility};

/// `pub mod name = "path", seed = 3, integer`
pub struct Request {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub name: Ident,
    pub path: LitStr,
    pub seed: u64,
    pub is_integer: bool,
}

impl Parse for Request {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
        if input.parse::<Option<Token![mod]>>()?.is_none() {
            return Err(input.error("expected `mod NAME = \"FILE.toml\"`"));
        }
        let (name, _, path) = (input.parse()?, input.parse::<Token![=]>()?, input.parse()?);
        let (mut seed, mut is_integer) = (None, false);
        while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            let option: Ident = input.parse()?;
            if option == "seed" && seed.is_none() {
                input.parse::<Token![=]>()?;
                seed = Some(input.parse::<LitInt>()?.base10_parse()?);
            } else if option == "integer" && !is_integer {
                is_integer = true;
            } else {
                let cause = "expected `seed = NUMBER` or `integer`, each at most once";
                return Err(syn::Error::new(option.span(), cause));
            }
        }
        input.parse::<Option<Token![;]>>()?;
        Ok(Self {
            attributes,
            visibility,
            name,
            path,
            seed: seed.unwrap_or(0),
            is_integer,
        })
    }
}
