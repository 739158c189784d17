#include "core/protocol/KeySource.h"

using namespace Qt::StringLiterals;

namespace systole {

QString keySourceName(KeySource source, const Provider &provider)
{
    switch (source) {
    case KeySource::None:
        return u"none"_s;
    case KeySource::Environment:
        return provider.keyVariable;
    case KeySource::EnvironmentToken:
        return u"ANTHROPIC_AUTH_TOKEN"_s;
    case KeySource::ClaudeSettings:
        return u"env"_s;
    case KeySource::Helper:
        return u"apiKeyHelper"_s;
    case KeySource::Plan:
        return u"chatgpt"_s;
    case KeySource::Keychain:
    case KeySource::ThisRun:
        break;
    }
    return u"keychain"_s;
}

} // namespace systole
