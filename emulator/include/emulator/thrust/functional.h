// Thrust's function objects, and the placeholders from which _1 + 2 * _2 makes one.
#pragma once

#include <functional>
#include <tuple>

namespace thrust
{
using std::bit_and, std::bit_or, std::bit_xor, std::divides, std::equal_to, std::greater,
    std::greater_equal, std::less, std::less_equal, std::logical_and, std::logical_not,
    std::logical_or, std::minus, std::modulus, std::multiplies, std::negate, std::not_equal_to,
    std::not_fn, std::plus;

template <class T> constexpr T min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> constexpr T max(const T &a, const T &b) { return a < b ? b : a; }

// NOLINTBEGIN(bugprone-macro-parentheses): `parameters` is a list
#define EMU_FUNCTOR(name, parameters, result)                                         \
    template <class T = void> struct name {                                           \
        constexpr T operator() parameters const { return result; }                    \
    };                                                                                \
    template <> struct name<void> {                                                   \
        template <class T> constexpr T operator() parameters const { return result; } \
    };
// NOLINTEND(bugprone-macro-parentheses)
EMU_FUNCTOR(minimum, (const T &a, const T &b), thrust::min(a, b))
EMU_FUNCTOR(maximum, (const T &a, const T &b), thrust::max(a, b))
EMU_FUNCTOR(square, (const T &a), (a * a))
#undef EMU_FUNCTOR

template <class Function> auto make_zip_function(Function function)
{
    return [=](auto &&all) mutable { return std::apply(function, all); };
}

namespace placeholders
{
template <class Function> struct Expression {
    Function function;
    template <class... Arguments> auto operator()(const Arguments &...arguments) const
    {
        return function(arguments...);
    }
};
template <class Function> Expression(Function) -> Expression<Function>;

template <size_t position> struct Argument {
    template <class... Arguments> auto operator()(const Arguments &...arguments) const
    {
        return std::get<position>(std::tie(arguments...));
    }
};

inline constexpr Expression<Argument<0>> _1 = {};
inline constexpr Expression<Argument<1>> _2 = {};

template <class T> constexpr bool isExpression = false;
template <class Function> constexpr bool isExpression<Expression<Function>> = true;

template <class T, class... Arguments>
auto valueOf(const T &operand, [[maybe_unused]] const Arguments &...arguments)
{
    if constexpr (isExpression<T>)
        return operand(arguments...);
    else
        return operand;
}

#define EMU_SIGN(sign)                                                                        \
    template <class A, class B, class = std::enable_if_t<isExpression<A> || isExpression<B>>> \
    auto operator sign(A a, B b)                                                              \
    {                                                                                         \
        return Expression{                                                                    \
            [=](const auto &...all) { return valueOf(a, all...) sign valueOf(b, all...); }};  \
    }
// clang-format off
EMU_SIGN(+) EMU_SIGN(-) EMU_SIGN(*) EMU_SIGN(/) EMU_SIGN(%) EMU_SIGN(&) EMU_SIGN(|) EMU_SIGN(^)
EMU_SIGN(<) EMU_SIGN(>) EMU_SIGN(<=) EMU_SIGN(>=) EMU_SIGN(==) EMU_SIGN(!=) EMU_SIGN(&&) EMU_SIGN(||)
#undef EMU_SIGN
template <class Function> auto operator-(Expression<Function> a) { return -1 * a; }
// clang-format on
template <class Function> auto operator!(Expression<Function> a) { return a == 0; }
} // namespace placeholders
} // namespace thrust
